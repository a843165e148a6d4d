"""The open ends of every variant in Aznif's form, so that one playout serves them all."""

from __future__ import annotations

from functools import cache

from ....engines.dominoes.layout import Layout
from ..bits import PIPS, SUIT, TILES
from ..ends import Ends, Lay, ends_of

ALL = (1 << len(TILES)) - 1


class _LineEnds(Ends):
    """Two ends, which never score."""

    def __init__(self, ends: tuple[int, int]) -> None:
        super().__init__(ends)
        self.points = 0

    def _left_by(self, tile: int) -> list[Lay]:
        return [
            (tile, number, _line(*sorted((PIPS[tile] - number, sum(self._ends) - number))))
            for number in sorted(set(self._ends))
            if SUIT[number] >> tile & 1
        ]


class _NoEnds(Ends):
    """The empty table, which any tile fits."""

    def __init__(self, aznif: bool) -> None:
        super().__init__(())
        self.fits, self._aznif = ALL, aznif

    def _left_by(self, tile: int) -> list[Lay]:
        return [lay_on(Layout(), tile, "left", self._aznif)]


@cache
def _line(low: int, high: int) -> Ends:
    return _LineEnds((low, high))


def open_ends(layout: Layout, aznif: bool) -> Ends:
    if not layout.line:
        return _NoEnds(aznif)
    return ends_of(layout) if aznif else _line(*sorted(layout.ends.values()))


def lay_on(layout: Layout, tile: int, side: str, aznif: bool) -> Lay:
    """An opening tile is said to cover its lower number."""
    after = open_ends(layout.with_tile(TILES[tile], side, aznif), aznif)
    return tile, layout.ends.get(side, TILES[tile][1]), after
