"""The evaluation's weights, as `datagen/chess/tune.py` fitted them.

Each is one number that holds two: `endgame * SPLIT + middlegame`, so that one sum adds up both.
"""

from __future__ import annotations

import json

from ...resources import read_beside
from .tables import BLACK, KING, PAWN, PIECES

SPLIT = 1 << 15
PLACES = ("pawn", "knight", "bishop", "rook", "queen", "king")

WEIGHTS: dict[str, list[int]] = {
    name: [late * SPLIT + early for early, late in zip(*rows)]
    for name, rows in json.loads(read_beside(__file__, "weights.json")).items()
}


def place(piece: int, square: int) -> tuple[str, int]:
    """The weight of a piece on a square. The two wings share theirs."""
    rank, file = divmod(square ^ 56 if piece & BLACK else square, 8)
    return PLACES[(piece & 7) - 1], rank * 4 + min(file, 7 - file)


def _placed(piece: int) -> list[int]:
    sign = -1 if piece & BLACK else 1
    return [sign * WEIGHTS[name][at] for name, at in (place(piece, each) for each in range(64))]


# By piece and square, for White.
PLACED = [_placed(piece) if PAWN <= piece & 7 <= KING else [] for piece in PIECES]
