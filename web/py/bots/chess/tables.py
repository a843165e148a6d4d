"""Lookup tables for the search, computed once.

A piece is its kind, plus 8 for Black. A move is `promotion << 12 | origin << 6 | target`.
"""

from __future__ import annotations

from hashlib import shake_128
from struct import unpack

from ...engines.chess import board as geometry
from ...engines.chess.moves import CASTLINGS

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
BLACK = 8
LETTERS = ".PNBRQK..pnbrqk"
PIECES = range(len(LETTERS))
WORTH = [0, 100, 310, 320, 520, 980, 0, 0] * 2  # rough, for ordering and pruning only

Squares = tuple[int, ...]
_RAYS = {BISHOP: geometry.BISHOP_RAYS, ROOK: geometry.ROOK_RAYS, QUEEN: geometry.QUEEN_RAYS}
_HOPS = {KNIGHT: geometry.KNIGHT_HOPS, KING: geometry.KING_HOPS}

# By piece and square. A piece has rays or hops, never both; a pawn's hops are its captures.
RAYS = [_RAYS.get(piece & 7, []) for piece in PIECES]
HOPS = [
    geometry.PAWN_TAKES[piece >> 3] if piece & 7 == PAWN else _HOPS.get(piece & 7, [])
    for piece in PIECES
]


def _lines(king: int) -> list[tuple[int, Squares] | None]:
    lines: list[tuple[int, Squares] | None] = [None] * 64
    for slider in (BISHOP, ROOK):
        for ray in RAYS[slider][king]:
            line = (slider, ray)
            for square in ray:
                lines[square] = line
    return lines


# By a king's square and another: the slider that moves along their line, and the ray from the king.
LINES = [_lines(king) for king in range(64)]

# Castling rights are bits. A move keeps those that neither of its squares touches.
RIGHTS = {right: 1 << bit for bit, right in enumerate(CASTLINGS)}
KEEPS = [
    sum(RIGHTS[right] for right, way in CASTLINGS.items() if square not in (way.king, way.rook))
    for square in range(64)
]
CASTLES = [
    [(RIGHTS[right], way) for right, way in CASTLINGS.items() if right.islower() == bool(side)]
    for side in range(BLACK + 1)
]


def _keys(name: str, count: int) -> list[int]:
    """Hash keys of 60 bits, which fit in two 30-bit digits of a Python int."""
    return [word >> 4 for word in unpack(f">{count}Q", shake_128(name.encode()).digest(8 * count))]


KEYS = [_keys(letter, 64) for letter in LETTERS]
RIGHTS_KEYS = _keys("rights", 16)
PASSED_KEYS = _keys("passed", 64)
TURN_KEY = _keys("turn", 1)[0]

# The material on the board is one number, with four bits for the count of each piece.
COUNTS = [
    1 << 4 * ((piece & 7) - 1 + 5 * (piece >> 3)) if PAWN <= piece & 7 < KING else 0
    for piece in PIECES
]
