"""Whether a move loses material once both sides have taken on its square, smallest piece first."""

from __future__ import annotations

from ..moves import MOVE, captures
from ..nodes import Node, passing
from ..tables import BISHOP, BLACK, HOPS, KING, KNIGHT, PAWN, QUEEN, RAYS, ROOK, WORTH

EVEN = 50  # a knight for a bishop is no loss
_RISK = [5_000 if piece & 7 == KING else worth for piece, worth in enumerate(WORTH)]


def _remove_smallest(board: list[int], square: int, side: int) -> int:
    """Take a side's smallest attacker of the square off the board. Its worth, or 0 with none."""
    for hopper in (PAWN + side, KNIGHT + side):
        for other in HOPS[hopper ^ BLACK][square]:
            if board[other] == hopper:
                board[other] = 0
                return _RISK[hopper]
    queen, found = QUEEN + side, -1
    for slider in (BISHOP + side, ROOK + side):
        for ray in RAYS[slider][square]:
            for other in ray:
                piece = board[other]
                if piece:
                    if piece == slider:
                        board[other] = 0
                        return _RISK[slider]
                    if piece == queen:
                        found = other
                    break
    if found >= 0:
        board[found] = 0
        return _RISK[queen]
    king = KING + side
    for other in HOPS[KING][square]:
        if board[other] == king:
            board[other] = 0
            return _RISK[king]
    return 0


def loses(board: list[int], move: int, spare: int = EVEN) -> bool:
    """By more than `spare`. Pins are not seen, and a promotion counts as a pawn."""
    origin, target = move >> 6 & 63, move & 63
    piece = board[origin]
    balance, standing = WORTH[board[target]] + spare, _RISK[piece]
    if balance < 0 or balance >= standing:
        return balance < 0
    board, side = board[:], piece & BLACK
    board[origin] = 0
    while taker := _remove_smallest(board, target, side ^ BLACK):
        balance -= standing
        if balance >= 0:
            break
        balance += taker
        if balance < 0 or not (standing := _remove_smallest(board, target, side)):
            return True
    return False


def threatened(node: Node) -> int:
    """The square of the biggest piece that the side to move would lose by passing, or -1."""
    for move in captures(passing(node)):
        if not loses(node[0], move & MOVE, -EVEN):
            return move & 63
    return -1
