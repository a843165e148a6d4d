"""Each kind of reason where it holds, and where it all but holds."""

import json
import re
from collections import Counter

import chess
import pytest

from joodi import Match, locales
from joodi.coach import Reason
from joodi.coach.chess import explain
from joodi.coach.puzzle import puzzles
from joodi.coach.reviewing import judge
from joodi.coach.words import words_for

from .claims import check

START = chess.STARTING_FEN
# The tactic, a position that has it, its move, a move that misses it, and an edit that spoils it.
TACTICS = [
    ("mate", "6k1/5ppp/8/8/7r/8/5PPP/R5K1", "a1a8", "h2h3", ("5ppp/8", "5pp1/7p")),
    ("mate", "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1", "e2e8", "h2h3", ("r5k1", "rr4k1")),
    ("free_piece", "4r1k1/5ppp/8/3n4/8/6P1/5PKP/3R4", "d1d5", "h2h3", ("/8/3n4", "/4p3/3n4")),
    ("exchange", "2b3k1/5ppp/4p3/3r4/8/4N2P/5PPK/1R6", "e3d5", "h3h4", ("3r4", "3b4")),
    ("fork", "2q3k1/5ppp/8/3N4/8/7P/5PP1/6K1", "d5e7", "g1h2", ("2q3k1", "2q2bk1")),
    ("pin", "4k3/pp3ppp/8/4q3/8/7P/PP3PP1/R2R1K2", "d1e1", "h3h4", ("4k3", "5k2")),
    ("skewer", "3q4/8/8/3k4/8/8/5PPP/R5K1", "a1d1", "h2h3", ("3q4", "2q5")),
    ("discovery", "3q2k1/5ppp/8/8/8/3B4/5PPP/3R2K1", "d3h7", "h2h3", ("3R2K1", "2R3K1")),
    ("trap", "4r1k1/p4pp1/7p/8/8/1P4P1/b1P2PKP/3R4", "d1a1", "h2h3", ("b1P2", "b4")),
    ("promotion", "8/P7/8/7k/8/8/1r6/6K1", "a7a8q", "g1f1", ("1r6", "r7")),
]


def decision(position, *actions):
    match, board = Match.new("chess", position=position), chess.Board(position)
    for action in actions:
        match.play(action)
        board.push_uci(action)
    return match.view(match.turn), board


def said(view, reason):
    """In English. Both languages must have a whole sentence for it."""
    for language in ("ar", "en"):
        locales.speak(language)
        text = words_for("chess").reason(view, Reason(*json.loads(json.dumps(reason))), str)
        assert text and "{" not in text
    return re.sub("[\u2066\u202d\u202c\u2069]", "", text)


def blamed(position, *actions):
    """The code and the sentence for the last move, once python-chess has agreed."""
    view, board = decision(position, *actions[:-1])
    verdict = judge(view, actions[-1], 0)
    if not (verdict and verdict.mark):
        return None, ""
    check(board, verdict.reason, verdict.played, verdict.best)
    assert locales.has(f"coach_chess.kind.{verdict.reason.code}")
    return verdict.reason.code, said(view, verdict.reason)


def hinted(position, *actions):
    view, board = decision(position, *actions[:-1])
    if not (reason := explain(view, actions[-1])):
        return None
    check(board, reason, actions[-1])
    said(view, reason)
    return reason.code


@pytest.mark.parametrize(("name", "board", "move", "_miss", "edit"), TACTICS)
def test_a_hint_names_a_tactic_only_where_it_works(name, board, move, _miss, edit):
    assert hinted(f"{board} w - - 0 30", move) == name
    assert edit[0] in board
    assert hinted(f"{board.replace(*edit)} w - - 0 30", move) != name


@pytest.mark.slow
@pytest.mark.parametrize(("name", "board", "move", "miss", "edit"), TACTICS)
def test_a_tactic_is_missed_only_where_it_works_and_was_not_played(name, board, move, miss, edit):
    assert blamed(f"{board} w - - 0 30", miss)[0] == f"{name}_missed"
    assert blamed(f"{board} w - - 0 30", move)[0] is None
    assert blamed(f"{board.replace(*edit)} w - - 0 30", miss)[0] != f"{name}_missed"


@pytest.mark.slow
@pytest.mark.parametrize(("name", "board", "_move", "_miss", "edit"), TACTICS[:-1])
def test_a_tactic_is_allowed_only_where_it_works(name, board, _move, _miss, edit):
    def after_a_pawn_move(text):
        position = chess.Board(f"{text} b - - 0 30")
        position.set_piece_at(chess.B5, chess.Piece.from_symbol("p"))
        return blamed(position.fen(), "b5b4")[0]

    assert after_a_pawn_move(board) == f"{name}_allowed"
    assert after_a_pawn_move(board.replace(*edit)) != f"{name}_allowed"


def test_a_pawn_is_let_through_only_if_nothing_stops_it():
    position = "8/P7/8/7k/8/8/r7/6K1 b - - 0 50"
    assert blamed(position, "a2b2")[0] == "promotion_allowed"
    assert blamed(position.replace("P7/8", "8/P7"), "a2b2")[0] != "promotion_allowed"


def test_the_sentence_names_the_piece_that_hangs_and_what_takes_it():
    _, text = blamed(START, "e2e4", "g8f6", "d1h5")
    assert text == "The queen on h5 hangs, and the knight takes it: Nxh5"


def test_an_even_trade_is_no_hanging_piece():
    assert blamed(START, "e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "a7a6", "b5c6")[0] is None


def test_a_mate_is_told_with_its_line():
    _, text = blamed("r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 30", "h2h3")
    assert text == "There was a mate in 2: Re8+ Rxe8 Rxe8#"
    assert blamed(START, "f2f3", "e7e5", "g2g4")[1] == "It allows mate in one: Qh4#"


def test_a_pawn_taken_en_passant_is_named_on_its_own_square():
    view, board = decision("6k1/5pp1/7p/3pP3/8/8/5PPP/6K1 w - d6 0 30")
    reason = explain(view, "e5d6")
    check(board, reason, "e5d6")
    assert reason.facts["targets"] == ["pd5"]


def test_a_stalemate_is_blamed_only_on_the_side_that_was_winning():
    assert blamed("7k/5K2/8/8/8/8/2Q5/8 w - - 0 60", "c2g6")[0] == "stalemate"
    assert blamed("7k/5K2/p7/8/8/8/2Q5/8 w - - 0 60", "c2g6")[0] != "stalemate"
    assert blamed("4k3/4P3/3K4/8/8/8/8/8 w - - 0 60", "d6e6")[0] is None


def test_a_repetition_is_blamed_when_it_gives_the_draw():
    position, shuffle = "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1", ["d1e2", "e8d8", "e2d1", "d8e8"]
    assert blamed(position, *shuffle, "d1e2")[0] is None
    assert blamed(position, *shuffle * 2, "d1e2")[0] == "repetition"


@pytest.mark.parametrize(
    ("moves", "code"),
    [
        ("g1f3", "develops"),
        ("g1f3 g8f6 f3d4", None),
        ("e2e4 e7e5 f1a6", None),
        ("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1", "castles"),
        ("e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1f1", None),
        ("e2e4 e7e5 f1c4 b8c6 d1h5 g7g6", "stops_mate"),
        ("e2e4 e7e5 f1c4 b8c6 d1h5 a7a6", None),
        ("e2e4 g8f6 e4e5 f6d5", "saves"),
        ("e2e4 g8f6 e4e5 f6g4", None),
        ("e2e4 f7f6 d1h5 g7g6", "only_move"),
    ],
)
def test_a_quiet_hint_has_a_reason_only_where_one_is_true(moves, code):
    assert hinted(START, *moves.split()) == code


def test_figures_tell_a_mate_as_a_win():
    view, _ = decision(START)
    text = said(view, Reason("figures", {"best": 99, "played": -1.26}))
    assert text == "In pawns, the best move is worth a win, and this one −1.3."


@pytest.mark.parametrize(
    ("reason", "move"),
    [
        (Reason("mate", {"moves": 1, "line": ["d1h5"]}), "d1h5"),
        (Reason("free_piece", {"by": "pe4", "targets": ["pd5"], "line": ["e4d5"]}), "e4d5"),
        (Reason("material", {"line": ["f1b5"]}), "f1b5"),
        (Reason("stops_mate", {}), "a2a3"),
    ],
)
def test_the_check_refuses_what_is_not_true(reason, move):
    with pytest.raises(AssertionError):
        check(decision(START, "e2e4", "d7d5")[1], reason, move)


@pytest.mark.slow
def test_python_chess_agrees_with_the_hint_for_every_puzzle():
    codes = Counter(
        hinted(each.position, *each.actions, *each.answers) for each in puzzles("chess")
    )
    assert {name for name, *_ in TACTICS} <= set(codes)


@pytest.mark.slow
def test_python_chess_agrees_with_the_reasons_for_errors_and_for_missing_them():
    codes = Counter()
    for each in puzzles("chess")[::12]:
        codes[blamed(each.position, *each.actions)[0]] += 1
        view, _ = decision(each.position, *each.actions)
        other = next(move for move in view.moves if move not in each.answers)
        codes[blamed(each.position, *each.actions, other)[0]] += 1
    assert len(codes) >= 12
