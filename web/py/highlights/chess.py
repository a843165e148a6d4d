"""What is worth telling in chess."""

from __future__ import annotations

from collections.abc import Iterator

from ..engines.chess import fen
from ..engines.chess.board import KING_HOPS, PIECES, attacked, attackers, king_of
from ..engines.chess.moves import legal_moves, read_uci
from ..engines.chess.state import Seen
from ..engines.core import View
from .plugin import GameHighlights, Highlight

WORTH = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 100}


def _find(before: View[Seen], after: View[Seen], seat: int) -> Iterator[Highlight]:
    if (move := read_uci(after.action)) is None:
        return
    was, board, square = before.table["board"], after.table["board"], move.target
    piece, taken = board[square].lower(), was[square].lower()
    king, reason = king_of(board, 1 - seat), after.result and after.result.reason
    checkers = [board[each].lower() for each in attackers(board, king, seat)]
    if move.promotion:
        yield Highlight("promotion", seat, {"piece": piece})
    if after.table["san"][-1].startswith("O-O"):
        yield Highlight("castle", seat, {})
    if piece == "p" and taken == "." and move.origin % 8 != square % 8:
        yield Highlight("en_passant", seat, {})
    if len(checkers) > 1:
        yield Highlight("double_check", seat, {})
    if reason == "checkmate":
        moves = (after.table["first_ply"] + len(after.table["san"]) + 1) // 2
        yield Highlight("mate", seat, {"piece": checkers[0], "moves": moves})
        if checkers == ["n"] and all(board[each] in PIECES[1 - seat] for each in KING_HOPS[king]):
            yield Highlight("smothered_mate", seat, {})
    elif reason == "stalemate":
        yield Highlight("stalemate", seat, {})
    elif not reason:
        if checkers:
            yield Highlight("check", seat, {})
        if (
            taken == "q"
            and PIECES[seat][4] in board
            and not (piece == "q" and _falls(after, square))
        ):
            yield Highlight("queen_won", seat, {})
        if _targets(board, square, seat) > 1 and not _falls(after, square):
            yield Highlight("fork", seat, {"piece": piece})


def _falls(view: View[Seen], square: int) -> bool:
    """Whether the side to move can take the piece there."""
    return any(move.target == square for move in legal_moves(fen.read(view.table["fen"])))


def _targets(board: str, square: int, seat: int) -> int:
    """How many pieces, pawns aside, it attacks that are worth more than it or unguarded."""
    return sum(
        WORTH[piece.lower()] > WORTH[board[square].lower()] or not attacked(board, at, 1 - seat)
        for at, piece in enumerate(board)
        if piece in PIECES[1 - seat][1:] and square in attackers(board, at, seat)
    )


PLUGIN = GameHighlights(
    (
        "smothered_mate",
        "mate",  # `moves` is the number of the mating move
        "stalemate",  # the seat left the other with no move
        "queen_won",  # took the queen, and keeps its own
        "promotion",
        "fork",  # by a piece that cannot be taken
        "double_check",
        "en_passant",
        "castle",
        "check",
    ),
    _find,
)
