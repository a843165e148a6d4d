"""The greedy player of dominoes."""

from __future__ import annotations

from typing import Any

from joodi.engines.core import Chance, View
from joodi.engines.dominoes.tiles import BY_NAME


def heaviest(view: View[Any], seed: str) -> str:
    """The tile with the most pips. Luck picks among equals, and the end."""
    moves = Chance(seed).shuffled(view.moves)
    return max(moves, key=lambda move: sum(BY_NAME.get(move[:3], ())))
