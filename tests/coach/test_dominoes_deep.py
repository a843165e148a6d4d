"""The deeper look at a move of dominoes."""

import json

import pytest

from joodi import Match
from joodi.bots import score
from joodi.bots.effort import DEEP
from joodi.coach.reviewing import judge
from tests.coach.test_dominoes import HEAVY, LIGHT, ONE_SIX_LEFT, TABLES, aznif, facing
from tests.playouts import play_on, short_match


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr("joodi.bots.dominoes.deep.WORK", 2000)
    monkeypatch.setattr("joodi.coach.dominoes.deep.WORK", 4000)


def deeper(view, move, time_cap=None):
    return judge(view, move, 1, time_cap, DEEP)


@pytest.mark.parametrize(
    ("hand", "worst", "code"),
    [(LIGHT, "6-5 left", "block_missed"), (HEAVY, "6-5 right", "bad_block")],
)
def test_it_marks_and_explains_a_block_either_way(hand, worst, code):
    view = facing(hand, ONE_SIX_LEFT)
    verdict = deeper(view, worst)
    assert (bool(verdict.mark), verdict.reason.code) == (True, code)
    assert deeper(view, verdict.best)[4:7] == (0, "", None)


def test_a_tile_that_wins_the_match_is_worth_exactly_1():
    view = aznif("4-3 6-1", "6-3", scores=[140, 145, 145, 145])
    assert deeper(view, "4-3 right").advantage == 1
    assert deeper(view, "6-1 left").reason.code == "win_missed"


@pytest.mark.parametrize(("variant", "seats"), TABLES)
def test_it_has_values_of_its_own_and_the_same_ones_each_time(variant, seats):
    match = short_match("dominoes", variant, seats)
    views = (now.view(now.turn) for now in play_on(match) if len(now.state.line) > 7)
    view = next(view for view in views if len({move[:3] for move in view.moves}) > 1)
    verdict = deeper(view, view.moves[0])
    assert verdict == deeper(view, view.moves[0])
    assert verdict.best in view.moves
    assert verdict.advantage != judge(view, view.moves[0], 1).advantage


def test_with_both_hands_known_its_loss_is_exact():
    line = "0-0 0-1 1-1 1-2 2-2 2-3 3-3 3-4 4-4 4-5 5-5 5-0 0-2 2-4 4-0 0-3 3-1"
    hands = [["6-0", "4-1", "5-1", "6-6", "5-2"], ["6-1", "6-2", "6-3", "6-4", "6-5", "5-3"]]
    position = json.dumps({"hands": hands, "line": line.split()})
    view = Match.new("dominoes", 2, "known", {}, position).view(0)
    best, *_, worst = score("dominoes", view, DEEP)
    assert deeper(view, worst.action).loss == round(best.value - worst.value, 3) > 0


def test_it_has_no_verdict_where_there_is_no_choice():
    for view in facing("6-1 0-0", "6-3"), facing("6-1 0-0", "6-6"), facing("0-0", "6-3"):
        assert deeper(view, view.moves[0]) is None


def test_with_no_time_left_it_marks_nothing():
    assert deeper(facing(HEAVY, ONE_SIX_LEFT), "6-5 right", time_cap=0).mark == ""
