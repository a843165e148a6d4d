"""Positions as FEN. One that play could not lead to is refused, with a code for its fault."""

from __future__ import annotations

import re

from ..core import RecordError
from ..core.pasted import untangle
from . import fen_search
from .board import (
    EMPTY,
    FORWARD,
    NAMES,
    PIECES,
    SQUARES,
    attackers,
    in_check,
    king_of,
    put,
    shade,
)
from .moves import CASTLINGS, Position, with_en_passant

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
LIMIT = 300  # characters of a FEN
PASTED_LIMIT = 2_000  # with the text around it
_RANK = re.compile("(?:[PNBRQKpnbrqk]|[1-8](?![1-8]))+")
_CLEAN = re.compile(r"[A-Za-z0-9/]+ [wb] [KQkq-]+ [a-h36-]+ [0-9]+ [0-9]+")
_COUNT = re.compile("[0-9]{1,6}")
_BY_FILE = str.maketrans("HAha", "KQkq")


def write(position: Position) -> str:
    ranks = "/".join(position.board[start : start + 8] for start in range(56, -8, -8))
    for run in range(8, 0, -1):
        ranks = ranks.replace(EMPTY * run, str(run))
    passed = "-" if position.en_passant is None else NAMES[position.en_passant]
    counters = f"{position.quiet} {position.ply // 2 + 1}"
    return f"{ranks} {'wb'[position.turn]} {position.castling or '-'} {passed} {counters}"


def read(text: str, *, stale_rights: bool = False) -> Position:
    """The one FEN or EPD in the text. The fields after the board may be left off.

    With `stale_rights`, a right to castle whose king or rook has moved is dropped, not refused.
    """
    if len(text) > PASTED_LIMIT:
        raise RecordError("too_large", limit=PASTED_LIMIT)
    if len(text) > LIMIT and not fen_search.has_board(untangle(text)):
        raise RecordError("too_large", limit=LIMIT)
    fields = text.split() if _CLEAN.fullmatch(text) else fen_search.only(text)
    _require(2 <= len(fields) <= 6, "fields")
    ranks, turn, rights, passed, quiet, number = fields + ["-", "-", "0", "1"][len(fields) - 2 :]
    board = _board(ranks)
    _require(turn in ("w", "b"), "turn")
    _require(all(_COUNT.fullmatch(count) for count in (quiet, number)), "counters")
    side = "wb".index(turn)
    _check_pieces(board)
    _check_checks(board, side)
    ply = 2 * max(0, int(number) - 1) + side
    position = Position(board, side, _rights(board, rights, stale_rights), None, int(quiet), ply)
    return position if passed == "-" else with_en_passant(position, _passed(board, side, passed))


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise RecordError("bad_position", fault=fault)


def _board(text: str) -> str:
    ranks = text.split("/")
    _require(len(ranks) == 8 and all(_RANK.fullmatch(rank) for rank in ranks), "board")
    rows = [re.sub("[1-8]", lambda run: EMPTY * int(run[0]), rank) for rank in reversed(ranks)]
    _require(all(len(row) == 8 for row in rows), "board")
    return "".join(rows)


def _check_pieces(board: str) -> None:
    _require(board.count("K") == board.count("k") == 1, "kings")
    _require("p" not in (board[:8] + board[56:]).lower(), "pawns")
    for pawn, knight, bishop, rook, queen, _ in map(tuple, PIECES):
        shades = [shade(square) for square, piece in enumerate(board) if piece == bishop]
        extras = (
            *(board.count(piece) - 2 for piece in (knight, rook)),
            *(count - 1 for count in (board.count(queen), shades.count(0), shades.count(1))),
        )
        # Each piece beyond the first set was once a pawn.
        _require(board.count(pawn) + sum(max(0, extra) for extra in extras) <= 8, "material")


def _check_checks(board: str, side: int) -> None:
    _require(not in_check(board, 1 - side), "opponent_in_check")
    king = king_of(board, side)
    checkers = list(attackers(board, king, 1 - side))
    if len(checkers) > 1:
        # In a double check, one piece is a bishop, rook or queen, and they check on two lines.
        _require(len(checkers) == 2, "impossible_check")
        (file, rank), (other_file, other_rank) = (
            (square % 8 - king % 8, square // 8 - king // 8) for square in checkers
        )
        uncovered = any(board[square] in "BRQbrq" for square in checkers)
        _require(uncovered and file * other_rank != rank * other_file, "impossible_check")


def _rights(board: str, text: str, stale: bool) -> str:
    if text == "-":
        return ""
    text = text.translate(_BY_FILE)
    _require(len(set(text) & set(CASTLINGS)) == len(text), "castling")
    held = "".join(
        right
        for right, castling in CASTLINGS.items()
        if right in text and board[castling.king] + board[castling.rook] == _home(right)
    )
    _require(stale or len(held) == len(text), "castling")
    return held


def _home(right: str) -> str:
    return "KR" if right.isupper() else "kr"


def _passed(board: str, side: int, name: str) -> int:
    _require(name in SQUARES and name[1] == "63"[side], "en_passant")
    square, pawn = SQUARES[name], "pP"[side]
    origin, target = square + FORWARD[side], square - FORWARD[side]
    _require(board[origin] + board[square] + board[target] == EMPTY * 2 + pawn, "en_passant")
    # A check must be the pawn's own, or one that it uncovered.
    before = put(put(board, target, EMPTY), origin, pawn)
    _require(not in_check(before, side), "impossible_check")
    return square
