"""Verdicts, luck and the best plays."""

import json
from itertools import product

import pytest

from joodi import Match
from joodi.bots import choose
from joodi.coach import luck, review
from joodi.coach.jobs import AnswerJob, HintJob, LinesJob
from joodi.coach.reviewing import judge
from joodi.coach.words import words_for
from joodi.engines.tawli import VARIANTS
from support.tawli.oracle import find_gnubg, oracle
from tests.engines.tawli.tables import STANDARD, after, table, typed
from tests.playouts import play_on, played, short_match


def verdict(match, action):
    return judge(match.view(match.turn), action, 1)


def lines(match):
    return LinesJob(match.view(match.turn)).run()


def gains(match):
    return [(each.seat, each.gain) for each in luck(match)]


def before_roll(mine, theirs):
    return table(mine, theirs, (), "cube", {"target": 7}, phase="cube")


def test_a_blunder_is_marked_and_the_better_move_is_shown():
    match = table(STANDARD, STANDARD, [3, 1])
    good, bad = verdict(match, "8/5 6/5"), verdict(match, "6/5 6/3")
    assert (good.best, good.loss, good.mark, good.accuracy) == ("8/5 6/5", 0, "", 1)
    assert (bad.best, bad.mark) == ("8/5 6/5", "blunder")
    assert bad.advantage + bad.loss / 2 == pytest.approx(good.advantage, abs=0.02)


def test_a_forced_move_gets_no_verdict():
    assert verdict(table({1: 1}, {6: 15}, [2, 1]), "1/off") is None


def test_the_advantage_is_the_movers_own():
    winning = table({6: 15}, {2: 1, 1: 1}, [2, 1], mover=1)
    assert verdict(winning, "2/off 1/off").advantage == 1


def test_a_wrong_drop_is_a_blunder_that_loses_the_round():
    found = verdict(after(before_roll(STANDARD, STANDARD), "double"), "drop")
    assert (found.best, found.mark, found.advantage) == ("take", "blunder", -0.5)


@pytest.mark.parametrize("variant", ["standard", "mahbousa", "thirty_one"])
@pytest.mark.parametrize("theirs", [{1: 1}, {12: 14, 6: 1}])
def test_bearing_off_is_never_marked_in_a_race_that_is_long_decided(variant, theirs):
    match = table({6: 2, 5: 2, 4: 2, 3: 2, 2: 2}, theirs, [4, 3], variant)
    assert verdict(match, "4/off 3/off").loss == 0


def test_where_the_result_is_certain_no_play_is_marked():
    match = table({6: 2, 5: 2, 4: 2, 3: 2, 2: 2}, {1: 1}, [4, 3])
    assert verdict(match, "6/2 5/2").mark == ""


def test_in_31_worths_are_in_checkers():
    match = table({2: 1, 1: 1}, {6: 10}, [2, 1], "thirty_one")
    assert lines(match)[0][:2] == (["2/off 1/off"], 10)


@pytest.mark.parametrize("actions", [3, pytest.param(70, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variant", VARIANTS)
def test_an_unfinished_match_of_any_variant_is_reviewed(variant, actions):
    match, words = played(short_match("tawli", variant), actions), words_for("tawli")
    views = {
        at: match.view(step.seat, at - 1)
        for at, step in enumerate(match.steps)
        if step.seat in (0, 1)
    }
    verdicts = list(review(match))
    assert [each.step for each in verdicts] == [at for at in views if len(views[at].moves) > 1]
    for each in verdicts:
        view = views[each.step]
        assert each.best in view.moves and each.loss >= 0 and -1 <= each.advantage <= 1
        assert each.best != each.played or each.loss == 0
        assert bool(each.mark) == bool(each.reason)
        assert each.from_plain(json.loads(json.dumps(each))) == each
        assert words.written(view, each.best) and words.occasion(view)
        assert not each.reason or words.reason(view, each.reason, str)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_coach_never_marks_its_own_hint(variant):
    for count, match in enumerate(play_on(short_match("tawli", variant))):
        view = match.view(match.turn)
        if count % 3 == 0 and count < 120 and len(view.moves) > 1:
            assert not judge(view, HintJob(view).run()[0], 1).mark


def test_lines_are_the_best_plays_in_order():
    found = lines(table(STANDARD, STANDARD, [3, 1]))
    assert len(found) == 5 and found[0].actions == ["8/5 6/5"]
    assert [each.worth for each in found] == sorted((each.worth for each in found), reverse=True)


def test_the_cubes_lines_are_those_of_the_last_roll():
    match = before_roll({4: 1, 2: 1}, {1: 1})
    single = (23 - 13) / 36
    assert {each.actions[0]: each.worth for each in lines(match)} == pytest.approx(
        {"double": 2 * single, "roll": single}, abs=0.02
    )
    assert [each.actions for each in lines(after(match, "double"))] == [["take"], ["drop"]]


def test_there_are_no_lines_while_a_roll_is_due():
    assert LinesJob(table(STANDARD, STANDARD).view(0)).run() == []


@pytest.mark.parametrize(
    ("action", "solved"),
    [("24/13", True), ("18/13 24/18", True), ("24/18 13/8", False), ("24/1", False), ("?", False)],
)
def test_an_answer_is_its_board_in_any_order_of_moves(action, solved):
    view = table(STANDARD, STANDARD, [6, 5]).view(0)
    assert AnswerJob(view, action, ["24/13"]).run() is solved


def test_luck_on_the_last_roll_is_what_the_odds_say():
    def rolled(dice):
        match = table({4: 1, 2: 1}, {1: 1})
        match.hand(dice)
        return gains(match)

    average = (23 - 13) / 36
    assert rolled("4-2") == [(0, pytest.approx(1 - average, abs=0.01))]
    assert rolled("1-2") == [(0, pytest.approx(-1 - average, abs=0.01))]


@pytest.mark.parametrize("variant", ["standard", "mahbousa", "thirty_one"])
def test_the_36_rolls_have_no_luck_between_them(variant):
    start, found = played(short_match("tawli", variant), 8).state.board, []
    sides = [{p: n for p, n in enumerate(side) if p and n} for side in start[:2]]
    sides = [{"bar" if p == 25 else p: n for p, n in side.items()} for side in sides]
    pins = [[p for p in range(25) if pinned >> p & 1] for pinned in start[2:]]
    for a, b in product(range(1, 7), repeat=2):
        match = table(*sides, (), variant, pins=pins)
        match.hand(f"{a}-{b}")
        found += [gain for _, gain in gains(match)]
    assert len(found) == 36 and max(found) > 0.01
    assert sum(found) == pytest.approx(0, abs=0.005)


def test_an_opening_throw_is_lucky_only_where_it_is_played():
    ((seat, gain),) = gains(typed("standard", "2-2", "1-3"))
    assert seat == 1 and 0.1 < gain < 0.2
    assert gains(typed("mahbousa", "1-3")) == []


@pytest.mark.slow
def test_losses_are_close_to_gnubgs():
    if find_gnubg() is None:
        pytest.skip("gnubg is not installed")
    match, gaps = Match.new("tawli", seed="close", options={"target": 1}), []
    while (seat := match.turn) is not None:
        view, state = match.view(seat), match.state
        action = choose("tawli", view, 2, str(len(match.steps)))
        if found := judge(view, action, 1):
            ends = [match.rules.apply(state, seat, a).board_of(seat) for a in (found.best, action)]
            best, own = oracle().equities(ends, 2)
            gaps.append(abs(found.loss - (best - own)))
        match.play(action)
    assert sum(gaps) / len(gaps) < 0.025
