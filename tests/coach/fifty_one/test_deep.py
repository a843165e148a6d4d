import random

import pytest

from joodi import Match
from joodi.coach import review
from joodi.coach.fifty_one import deep
from joodi.coach.reviewing import deeper_look, played_steps
from joodi.engines.fifty_one import VARIANTS
from support.probes import probe
from tests.engines.fifty_one.tables import play, table
from tests.playouts import played, short_match


@pytest.fixture(autouse=True)
def _few_deals(monkeypatch):
    monkeypatch.setattr(deep, "WORK", 200)


def look(match, action):
    play(match, action)
    return deeper_look(match, len(match.steps) - 1)


def test_it_marks_a_broken_meld_by_its_own_worths():
    match = table("9S 9C 9D 2H KC", other="4H 7C QD")
    verdict = look(match, "discard 9S")
    (ordinary,) = review(match)
    assert verdict.mark and verdict.reason.code in ("meld_broken", "lay_missed")
    assert verdict.loss != ordinary.loss


def test_the_step_that_it_names_loses_nothing():
    best = look(table("9S 9C 9D 2H KC", other="4H"), "discard 9S").best
    assert look(table("9S 9C 9D 2H KC", other="4H"), best).loss == 0


def test_not_going_out_keeps_its_ordinary_verdict():
    match = table("9D 9C 9S 2C", other="4H")
    assert [look(match, "discard 2C")] == list(review(match))


def test_it_marks_a_joker_that_was_left_on_the_pile():
    verdict = look(table("9D 9C 2C 5H KS", phase="draw", discards="JK"), "draw")
    assert verdict.best == "take" and verdict.loss > 0


def test_it_is_the_same_whatever_the_hidden_cards_were():
    match = table("9S 9C JS JC 4D", other="2D 3D 8H")
    other = probe("fifty_one").reshuffled(match.state, 0, random.Random(1))
    again = Match.new("fifty_one", 2, "", match.record.options, match.rules.write_position(other))
    assert look(match, "discard 9S") == look(again, "discard 9S")


@pytest.mark.parametrize("every", [20, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_play_gets_sound_verdicts(variant, every):
    match = played(short_match("fifty_one", variant, seed="a"), 200, "a")
    verdicts = list(filter(None, (deeper_look(match, at) for at in played_steps(match)[::every])))
    assert verdicts
    for verdict in verdicts:
        assert verdict.loss >= 0 and bool(verdict.reason) >= bool(verdict.mark)
        assert verdict.loss == 0 or verdict.played != verdict.best
        state = match.steps[verdict.step - 1].state
        for action in (verdict.reason and verdict.reason.facts.get("line")) or [verdict.best]:
            state = match.rules.apply(state, verdict.seat, action)
