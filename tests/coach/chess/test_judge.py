import chess
import pytest

from joodi import Match
from joodi.coach import review
from joodi.coach.chess import solves
from joodi.coach.jobs import LinesJob
from joodi.coach.puzzle import puzzles
from joodi.coach.reviewing import judge
from support.stockfish import Stockfish, find

from .claims import after

TWO_MATES = "6k1/5ppp/8/8/8/8/5PPP/RR4K1 w - - 0 30"


def played(actions="", position=None):
    match = Match.new("chess", position=position)
    for action in actions.split():
        match.play(action)
    return match


def view_of(actions="", position=None):
    match = played(actions, position)
    return match.view(match.turn)


@pytest.mark.slow
def test_an_unfinished_match_is_reviewed_but_for_its_forced_move_and_its_offer():
    verdicts = list(review(played("e2e4 f7f6 d1h5 g7g6 offer_draw h5g6")))
    assert [each.played for each in verdicts] == ["e2e4", "f7f6", "d1h5", "h5g6"]
    assert (verdicts[0].best, verdicts[0].loss, verdicts[0].reason) == ("e2e4", 0, None)
    assert verdicts[-1].mark == "blunder" and verdicts[-1].advantage < -0.5


def test_a_set_up_position_is_reviewed_for_the_seat_that_moved():
    (verdict,) = review(played("d8d5", "3r2k1/5ppp/8/3Q4/8/8/5PPP/6K1 b - - 0 30"))
    assert (verdict.seat, verdict.best, verdict.loss, verdict.mark) == (1, "d8d5", 0, "")
    assert verdict.advantage > 0.5


def test_a_move_that_allows_mate_is_a_blunder_and_a_defence_is_shown():
    verdict = judge(view_of("e2e4 e7e5 f1c4 b8c6 d1h5"), "g8f6", 6)
    assert (verdict.mark, verdict.advantage) == ("blunder", -1)
    assert verdict.best in ("g7g6", "d8e7", "d8f6", "g8h6")


def test_with_no_time_at_all_nothing_is_blamed():
    verdict = judge(view_of("a2a3 h7h6"), "b2b3", 0, time_cap=0)
    assert verdict.mark == "" and verdict.best in view_of("a2a3 h7h6").moves


@pytest.mark.slow
def test_a_board_full_of_queens_is_judged_within_the_budget():
    view = view_of(position="k7/8/1qqqqqqq/1QQQQQQQ/1qq5/1QQ5/8/K7 w - - 0 1")
    verdict = judge(view, view.moves[-1], 0)
    assert verdict.best in view.moves and bool(verdict.mark) == bool(verdict.reason)


def test_any_mate_as_quick_solves_a_puzzle():
    view = view_of(position=TWO_MATES)
    answers = [solves(view, move, ["a1a8"]) for move in ("a1a8", "b1b8", "a1a7", "a1h8", "resign")]
    assert answers == [True, True, False, False, False]


@pytest.mark.slow
def test_the_three_best_lines_are_legal_and_in_order():
    board = after(chess.Board(), "e2e4", "g8f6", "d1h5")
    lines = LinesJob(view_of("e2e4 g8f6 d1h5")).run()
    assert lines[0].actions[0] == "f6h5" and lines[0].worth > lines[1].worth + 4
    assert len({line.actions[0] for line in lines}) == 3 and lines[1].worth >= lines[2].worth
    assert all(len(after(board, *line.actions).move_stack) >= 6 for line in lines)


@pytest.mark.slow
def test_lines_count_a_mate_for_either_side_and_end_with_the_match():
    position = "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 30"
    first = LinesJob(view_of(position=position)).run()[0]
    assert (first.actions, first.mate) == (["e2e8", "a8e8", "e1e8"], 2)
    (only,) = LinesJob(view_of("e2e8", position)).run()
    assert (only.actions, only.mate) == (["a8e8", "e1e8"], -1)
    assert LinesJob(view_of("e2e8 a8e8 e1e8", position)).run() == []


@pytest.mark.slow
def test_a_thousand_puzzles_are_legal_distinct_and_spread_over_the_ratings():
    listed = puzzles("chess")
    boards = [after(chess.Board(each.position), *each.actions) for each in listed]
    assert len({each.id for each in listed}) == len({board.epd() for board in boards}) == 1_000
    for each, board in zip(listed, boards):
        (answer,) = each.answers
        assert chess.Move.from_uci(answer) in board.legal_moves
        assert each.match().position() == board.fen()
    assert {min(each.rating // 200, 11) for each in listed} == set(range(3, 12))


@pytest.mark.slow
@pytest.mark.skipif(not find(), reason="stockfish is not installed")
def test_stockfish_chooses_a_puzzles_answer():
    stockfish = Stockfish()
    for each in puzzles("chess")[::50]:
        assert [stockfish.go(each.position, each.actions, "depth 13").move] == each.answers


def test_a_pawn_counts_for_less_where_the_bishops_are_of_opposite_colours():
    opposite, alike = (
        next(review(played("g4g3", f"8/8/6k1/4K2p/6pP/{bishop}/6b1/8 b - - 2 48")))
        for bishop in ("2B5", "1B6")
    )
    assert (opposite.mark, alike.mark) == ("", "mistake")
