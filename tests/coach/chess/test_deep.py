"""The deeper look."""

import chess
import pytest

from joodi.bots.effort import DEEP
from joodi.coach.chess import deep
from joodi.coach.reviewing import judge, lines

from .claims import after
from .test_judge import view_of

SCHOLAR = "e2e4 e7e5 f1c4 b8c6 d1h5"
# Bxh7+ wins, but the gain shows only many plies on.
GIFT = "rnbq1rk1/pppn1ppp/4p3/3pP3/1b1P4/2NB1N2/PPP2PPP/R1BQK2R w KQ - 0 7"


@pytest.fixture
def hurried(monkeypatch):
    few = dict.fromkeys(("plain", "glance", "look", "study", "most", "lines"), 4_000)
    monkeypatch.setattr(deep, "DEEPER", deep.DEEPER._replace(**few))


def test_it_marks_a_blunder_with_the_same_reason(hurried):
    usual, deeper = (judge(view_of(SCHOLAR), "g8f6", 6, level=level) for level in (5, DEEP))
    assert (deeper.mark, deeper.advantage, deeper.reason) == ("blunder", -1, usual.reason)


def test_it_blames_no_good_move_and_nothing_when_out_of_time(hurried):
    assert judge(view_of("e2e4 g8f6 d1h5"), "f6h5", 4, level=DEEP).loss == 0
    assert judge(view_of("a2a3 h7h6"), "b2b3", 3, time_cap=0, level=DEEP).mark == ""


def test_its_lines_are_legal_and_in_order(hurried):
    board = after(chess.Board(), "e2e4", "g8f6", "d1h5")
    first, second, third = found = lines(view_of("e2e4 g8f6 d1h5"), level=DEEP)
    assert first.actions[0] == "f6h5" and first.worth - 4 > second.worth >= third.worth
    assert all(len(after(board, *line.actions).move_stack) >= 5 for line in found)


@pytest.mark.slow
def test_it_clears_a_sacrifice_that_the_usual_look_blames():
    view = view_of(position=GIFT)
    usual, deeper = (judge(view, "d3h7", 1, level=level) for level in (5, DEEP))
    assert usual.mark and (deeper.mark, deeper.best) == ("", "d3h7")
