"""The greedy players of dominoes."""

from __future__ import annotations

from typing import Any

from joodi.engines.core import Chance, View
from joodi.engines.dominoes.state import layout_of
from joodi.engines.dominoes.tiles import BY_NAME


def heaviest(view: View[Any], seed: str) -> str:
    """The tile with the most pips. Luck picks among equals, and the end."""
    moves = Chance(seed).shuffled(view.moves)
    return max(moves, key=lambda move: sum(BY_NAME.get(move[:3], ())))


def highest_score(view: View[Any], seed: str) -> str:
    """In Aznif: the most points at once, else the heaviest tile. Luck picks among equals."""
    if len(view.moves) == 1:
        return view.moves[0]
    layout = layout_of(view.table)

    def gain(move: str) -> tuple[int, int]:
        tile = BY_NAME[move[:3]]
        return layout.with_tile(tile, move[4:], spins=True).points, sum(tile)

    return max(Chance(seed).shuffled(view.moves), key=gain)
