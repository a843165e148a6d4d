"""Level 6 of standard tawli, with and without the cube."""

import shutil
from functools import cache
from hashlib import sha256
from itertools import count

import pytest

from joodi.bots import choose, effort, score
from joodi.bots.tawli import net
from joodi.bots.tawli.deep import features, moves, nets
from joodi.bots.tawli.deep.stakes import LEAST_PRICE, stake_of
from joodi.bots.tawli.search import ROLLS
from joodi.coach.reviewing import judge, lines
from joodi.engines.tawli import Tawli
from joodi.engines.tawli.board import BAR, Board, side
from support.tawli.oracle import find_gnubg, oracle
from tests.engines.tawli.tables import STANDARD, table
from tests.playouts import play_on, played, short_match


def chosen(match, level=6):
    return choose("tawli", match.view(match.turn), level)


@cache
def boards():
    """Of random rounds, which reach the bar, bearing off in contact, and races."""
    rounds = (played(short_match("tawli", seed=seed)) for seed in ("a", "b"))
    return list(dict.fromkeys(step.state.board for each in rounds for step in each.steps[:-1]))


def before_roll(mine, theirs, **fields):
    return table(mine, theirs, (), "cube", {"target": 7}, phase="cube", **fields)


@pytest.mark.parametrize(
    ("variant", "digest"), [("standard", "c3806e37a35a"), ("cube", "01446d36b27c")]
)
def test_levels_1_to_5_and_the_ordinary_verdicts_are_as_they_were(variant, digest):
    found = []
    for at, match in zip(range(20), play_on(short_match("tawli", variant))):
        view = match.view(match.turn)
        found += [choose("tawli", view, 1 + at % 5), judge(view, view.moves[0], 1)]
    assert sha256(repr(found).encode()).hexdigest()[:12] == digest


def test_the_quick_outcomes_are_the_engines():
    either_die = Board(side({13: 1}), side({23: 2}))  # a 6 or a 5 can be played, but not both
    for at, board in enumerate([either_die, *boards()]):
        mine, theirs = bytes(board.mine), bytes(board.theirs)
        for roll in ((6, 5), ROLLS[at % len(ROLLS)][0]):
            found = moves.outcomes(mine, theirs, roll)
            made = {Board(tuple(each), tuple(moves.struck(theirs, hits))) for each, hits in found}
            assert made == set(Tawli.movement.plays(board, roll))


@pytest.mark.skipif(shutil.which("cc") is None, reason="needs a C compiler")
def test_the_nets_are_told_in_play_what_they_were_told_in_training():
    np = pytest.importorskip("numpy")
    from support.tawli import native

    for board in boards():
        mine, theirs = bytes(board.mine), bytes(board.theirs)
        race, both = nets.is_race(mine, theirs), ((mine, theirs), (theirs, mine))
        if race:
            parts = [features.racing(mine), features.racing(theirs)]
        else:
            parts = [
                features.shape(a) + features.standing(a, moves.rear(b), b[BAR]) for a, b in both
            ] + [features.prospects(a, b) for a, b in both]
        taught = native.features(np.array([board.mine + board.theirs], np.uint8), race)
        assert taught[0].tolist() == [value for part in parts for value in part]


def test_the_nets_are_closer_to_their_teacher_than_level_5s():
    if find_gnubg() is None:
        pytest.skip("gnubg is not installed")
    level_5 = level_6 = 0
    for board, taught in zip(boards(), oracle().chances(boards())):
        level_5 += abs(net.chances(board).equity(1) - taught[5])
        level_6 += abs(nets.chances(bytes(board.mine), bytes(board.theirs)).equity(1) - taught[5])
    assert level_6 < 0.9 * level_5


def test_the_filter_mostly_ranks_the_nets_best_play_among_its_first_three():
    kept = []
    for at, board in enumerate(boards()[::3]):
        mine, theirs = bytes(board.mine), bytes(board.theirs)
        found = moves.outcomes(mine, theirs, ROLLS[at % len(ROLLS)][0])
        if len(found) > 6:
            ranked = nets.loaded()[1][nets.is_race(mine, theirs)].ranked(found, theirs)
            left = [nets.chances(moves.struck(theirs, h), each).equity(1) for _, each, h in ranked]
            kept.append(min(left[:3]) < min(left) + 0.01)
    assert len(kept) > 20 and sum(kept) > 0.8 * len(kept)


@pytest.mark.parametrize("variant", ["standard", "cube"])
def test_every_legal_action_is_scored_once_the_best_first_and_always_the_same(variant):
    for actions in (3, 4):
        match = played(short_match("tawli", variant), actions)
        view = match.view(match.turn)
        scored = score("tawli", view, 6, "one")
        assert sorted(each.action for each in scored) == view.moves
        assert [each.value for each in scored] == sorted((e.value for e in scored), reverse=True)
    assert score("tawli", view, 6, "another") == scored


def test_the_dice_to_come_change_nothing():
    position = played(short_match("tawli"), 6).position()
    one, other = (short_match("tawli", seed=seed, position=position) for seed in ("a", "b"))
    assert chosen(one) == chosen(other)


@pytest.mark.parametrize("looks", [0, 5, 40])
def test_when_the_time_runs_out_it_stops_and_still_plays_well(monkeypatch, looks):
    clock = count()
    monkeypatch.setattr(effort, "monotonic", lambda: next(clock))
    view = table(STANDARD, STANDARD, [2, 1]).view(0)
    assert choose("tawli", view, 6, time_cap=looks) in ("24/23 13/11", "13/11 6/5")
    assert next(clock) < looks + 30
    assert choose("tawli", before_roll(STANDARD, STANDARD).view(0), 6, time_cap=looks) == "roll"


@pytest.mark.parametrize("theirs", [{1: 1}, {12: 14, 6: 1}])
@pytest.mark.parametrize("scores", [[0, 0], [2, 2]])
def test_it_bears_off_when_the_race_is_long_decided(theirs, scores):
    match = table({6: 2, 5: 2, 4: 2, 3: 2, 2: 2}, theirs, [4, 3], scores=scores)
    assert chosen(match) == "4/off 3/off"


def prices(variant="standard", target=3, **fields):
    match = table(STANDARD, STANDARD, [2, 1], variant, {"target": target}, **fields)
    return stake_of(match.view(0), 0).prices


def test_a_mars_is_priced_by_what_it_does_for_the_match():
    assert prices(target=1) == (1, 0.1, 1, 0.1)
    assert set(prices(scores=[2, 2])) == {LEAST_PRICE}
    behind, ahead = prices(scores=[1, 2]), prices(scores=[2, 1])
    assert behind.mars > 1.5 and behind.lost_mars == LEAST_PRICE
    assert ahead == pytest.approx(behind.flipped())


def test_with_the_cube_turned_to_end_the_match_a_mars_is_worth_nothing():
    assert prices("cube", scores=[1, 1]).mars > 1
    assert set(prices("cube", scores=[1, 1], cube=2, owner=1)) == {LEAST_PRICE}


@pytest.mark.parametrize("variant", ["standard", "cube"])
def test_it_plays_on_in_a_long_match_that_is_all_but_decided(variant):
    match = table(STANDARD, STANDARD, [3, 1], variant, length=64, scores=[60, 0])
    assert chosen(match) == "8/5 6/5"


def match_to_3(mine, theirs, dice, variant, scores):
    crawford = variant == "cube" and scores != [2, 2]
    return table(mine, theirs, dice, variant, scores=scores, crawford=crawford)


@pytest.mark.parametrize("variant", ["standard", "cube"])
def test_it_runs_for_the_last_point_and_attacks_when_a_mars_takes_the_match(variant):
    last, behind = (
        chosen(match_to_3(STANDARD, STANDARD, [6, 4], variant, each)) for each in ([2, 2], [1, 2])
    )
    assert (last, behind) == ("24/14", "8/2 6/2")  # as GNU Backgammon does at 2-ply


@pytest.mark.parametrize("variant", ["standard", "cube"])
def test_it_stays_for_a_last_shot_unless_a_mars_would_lose_the_match(variant):
    mine, theirs = {24: 1, 6: 4, 5: 4, 4: 4, 3: 2}, {3: 5, 2: 4}
    last, ahead = (
        chosen(match_to_3(mine, theirs, [4, 3], variant, scores)) for scores in ([2, 2], [2, 1])
    )
    assert "24" not in last and ahead == "24/17"


def test_the_deeper_look_marks_a_blunder_in_the_ordinary_unit():
    view = table(STANDARD, STANDARD, [3, 1], options={"target": 1}).view(0)
    good, bad = (judge(view, action, 1, level=6) for action in ("8/5 6/5", "6/5 6/3"))
    assert (good.best, good.loss, good.mark) == ("8/5 6/5", 0, "")
    assert (bad.best, bad.mark) == ("8/5 6/5", "blunder")
    assert bad.loss == pytest.approx(judge(view, "6/5 6/3", 1).loss, abs=0.05)


def test_the_deeper_lines_are_five_and_the_best_comes_first():
    found = lines(table(STANDARD, STANDARD, [6, 1]).view(0), level=6)
    assert len(found) == 5 and found[0][0] == ["13/7 8/7"]
    assert [line[1] for line in found] == sorted((line[1] for line in found), reverse=True)


def test_the_deeper_look_judges_the_cube_by_level_6():
    view = before_roll({4: 2, 3: 2}, {4: 2, 3: 1, 2: 1}).view(0)
    worths = {each.action: each.value for each in score("tawli", view, 6)}
    assert judge(view, min(worths, key=worths.get), 1, level=6).loss == pytest.approx(
        max(worths.values()) - min(worths.values()), abs=1e-4
    )
    assert lines(view, level=6) != lines(view)
