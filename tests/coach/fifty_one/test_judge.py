import random
from itertools import permutations

import pytest

from joodi import Match
from joodi.bots.fifty_one import konkan
from joodi.bots.fifty_one.reading import Reading
from joodi.coach import accuracy, review
from joodi.coach.fifty_one import PLUGIN
from joodi.coach.puzzle import puzzles
from joodi.coach.reviewing import judge
from joodi.engines.fifty_one import VARIANTS, melding_in, owed_card
from joodi.engines.fifty_one.solver import legal_laydowns
from support.policies import bot, play_out
from support.probes import probe
from tests.engines.fifty_one.tables import play, table
from tests.engines.fifty_one.test_konkan import KONKAN
from tests.playouts import played, short_match

SLOW = pytest.mark.slow
EVERY_VARIANT = pytest.mark.parametrize("variant", VARIANTS)


def losses(match, *actions):
    play(match, *actions)
    return [verdict.loss for verdict in review(match)]


@EVERY_VARIANT
def test_a_verdict_is_the_same_whatever_the_hidden_cards_were(variant):
    match, rng = played(short_match("fifty_one", variant), 16), random.Random(1)
    verdicts = list(review(match))
    assert verdicts
    for verdict in verdicts[-5:]:
        state = match.steps[verdict.step - 1].state
        other = probe("fifty_one").reshuffled(state, verdict.seat, rng)
        assert other.hands != state.hands
        position = match.rules.write_position(other)
        again = Match.new("fifty_one", match.seats, "other", match.record.options, position)
        again.play(verdict.played)
        assert list(review(again)) == [verdict._replace(step=1)]


def test_there_is_no_verdict_without_a_choice():
    assert losses(table("2C"), "discard 2C") == []
    assert losses(table("2C 9D", variant="hand", phase="draw", discards="KH"), "draw") == []
    owed = table("7D 8D QC KH", variant="hand", phase="draw", discards="9D")
    assert len(losses(owed, "take", "meld 7D 8D 9D")) == 1


@pytest.mark.parametrize("last", [["discard 2D"], []], ids=["going out", "staying in"])
def test_the_steps_of_a_turn_may_come_in_any_order(last):
    cards = "TH KC QD QC QH 2D" + " 9C" * (not last)
    for steps in permutations(["add 0 TH", "add 1 KC", "meld QD QC QH"]):
        match = table(cards, ["7H 8H 9H", "KS KD KH"], other="4H")
        assert set(losses(match, *steps, *last)) == {0}


def test_a_hand_may_be_laid_in_steps_beside_an_older_meld_that_takes_its_card():
    cards = "KS KH KD QS QH QD 4C 5C 6C 7D 8D 9D TD JD 2C"
    match = table(cards, ["JS JH JC"], opened=False, variant="hand")
    steps = "meld KS KH KD, QS QH QD", "meld 4C 5C 6C, 7D 8D 9D TD", "add 4 JD", "discard 2C"
    assert set(losses(match, *steps)) == {0}
    assert match.result.scores[0] == -60


def test_an_error_is_charged_once_at_the_step_that_made_it():
    """The nine was needed to go out. What follows is the best that is left."""
    match = table("9D 9C 9S 2C", ["6D 7D 8D"], other="4H")
    play(match, "add 0 9D")
    first, second = losses(match, judge(match.view(0), "discard 2C", 2).best)
    assert first >= 15 and second == 0


def test_a_card_that_was_not_taken_is_not_charged_again_at_the_discard():
    match = table("9D 9C 2C", phase="draw", discards="9H", stock="5H")
    first, second = losses(match, "draw", "discard 5H")
    dealt_so = table("9D 9C 2C 5H", discards="9H")
    assert first >= 15 and [second] == losses(dealt_so, "discard 5H") and second < 3.5


def test_a_puzzle_is_solved_by_whatever_comes_to_the_same():
    view, answers = table("TH QD QC QH 2D", ["7H 8H 9H"]).view(0), ["add 0 TH"]
    assert PLUGIN.solves(view, "meld QH QC QD", answers)
    assert not PLUGIN.solves(view, "discard 2D", answers)


@SLOW
@EVERY_VARIANT
def test_random_play_gets_sound_verdicts_and_reasons(variant):
    for seed in "abc":
        match = played(short_match("fifty_one", variant, seed=seed), 220, seed)
        for verdict in review(match):
            assert verdict.loss >= 0 and -1 <= verdict.advantage <= 1
            assert bool(verdict.reason) >= bool(verdict.mark)
            assert verdict.loss == 0 or verdict.played != verdict.best
            state = match.steps[verdict.step - 1].state
            PLUGIN.explain(match.view(verdict.seat, verdict.step - 1), verdict.best)
            for action in (verdict.reason and verdict.reason.facts.get("line")) or [verdict.best]:
                state = match.rules.apply(state, verdict.seat, action)


@SLOW
@EVERY_VARIANT
def test_level_5_is_more_accurate_than_level_1(variant):
    match = Match.new("fifty_one", 4, "levels", {"variant": variant, "rounds": 3})
    verdicts = list(review(play_out(match, [bot(5), bot(1)] * 2)))
    assert accuracy(verdicts, 0) > accuracy(verdicts, 1) + 5


def test_there_are_200_puzzles_with_ids_of_their_own():
    found = puzzles("fifty_one")
    assert len({puzzle.id for puzzle in found}) == len(found) == 200
    assert all(600 <= puzzle.rating <= 2400 for puzzle in found)


@pytest.mark.parametrize("every", [25, pytest.param(1, marks=SLOW)])
def test_a_puzzles_answers_are_best_and_most_other_moves_are_marked(every):
    for puzzle in puzzles("fifty_one")[::every]:
        match = puzzle.match()
        view = match.view(match.turn)
        assert judge(view, puzzle.answers[0], 1).loss == 0
        # What the table's taps give: a listed move, or melds.
        assert all(each in view.moves or each.startswith("meld") for each in puzzle.answers)
        hand, opened = view.table["hand"], view.table["opened"][view.seat]
        ways = legal_laydowns(hand, melding_in(view), opened, owed_card(view))
        melds = [way.action for way in ways if view.table["phase"] == "play"]
        wrong = [
            move for move in view.moves + melds if not PLUGIN.solves(view, move, puzzle.answers)
        ]
        assert wrong and all(judge(view, move, 1).mark for move in wrong[:2])


def test_a_konkans_cards_laid_as_a_hand_lose_nothing_where_the_scores_are_the_same():
    laid = "meld 2H 3H 4H 5H 6H, 7H 8H 9H TH JH, KS KH KC KD"
    match = table(f"{KONKAN.replace(',', '')} 4C", opened=False, variant="konkan")
    assert losses(match, laid, "discard 4C") == [0]
    assert match.result.scores == (-60, 200)


def test_a_konkan_stays_one_though_its_last_card_wins_a_joker():
    match = table(f"{KONKAN.replace(',', '')} 4C", ["3C JK 5C"], opened=False, variant="konkan")
    assert losses(match, f"meld {KONKAN}", "swap 0 4C", "discard JK") == [0, 0]
    assert match.state.ending.reason == "konkan"


@pytest.mark.parametrize(("kind", "count"), [("5S", 0), ("AS", 1)])
def test_a_konkan_lacks_no_card_that_its_run_can_spare_for_a_joker(kind, count):
    cards = f"2H 3H 4H 5H 6H 7H 8H 9H TH JH QH JK JK {kind}"
    view = table(cards, opened=False, variant="konkan", phase="draw").view(0)
    assert konkan.lacking(view.table["hand"], Reading(view)) == count
    assert konkan.is_at_hand(view) == (count == 0)
