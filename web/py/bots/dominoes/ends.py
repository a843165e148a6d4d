"""Aznif's open ends, without the tiles behind them. Each set is made once, with its moves."""

from __future__ import annotations

from functools import cache, cached_property

from ...engines.dominoes.layout import FIVE, Layout
from ...engines.dominoes.tiles import ARMS
from .bits import PIPS, SUIT, TILES

# An end is its kind plus its number.
PLAIN, DOUBLE, BARE_ARM, SPINNER, LONE_SPINNER = range(0, 35, 7)
HALVES = {PLAIN: 1, DOUBLE: 2, BARE_ARM: 0, SPINNER: 2, LONE_SPINNER: 2}  # that count


class Ends:
    def __init__(self, ends: tuple[int, ...]) -> None:
        self._ends = ends
        total = sum(HALVES[end - end % 7] * (end % 7) for end in ends)
        self.points = 0 if total % FIVE else total
        self.numbers = self.fits = 0  # both as bits
        for end in ends:
            self.numbers |= 1 << end % 7
            self.fits |= SUIT[end % 7]

    @cached_property
    def lays(self) -> dict[int, list[Lay]]:
        """For each tile that fits, the different ways to lay it."""
        return {tile: self._left_by(tile) for tile in range(len(TILES)) if self.fits >> tile & 1}

    @cached_property
    def after(self) -> dict[int, tuple[Ends, ...]]:
        """For each tile that fits, the ends that it may leave: the highest score first."""
        return {
            tile: tuple(sorted((lay[2] for lay in lays), key=lambda ends: -ends.points))
            for tile, lays in self.lays.items()
        }

    @cached_property
    def scoring(self) -> list[tuple[int, int]]:
        """Each score to be had here, the highest first, with the tiles that make it."""
        tiles: dict[int, int] = {}
        for tile, lays in self.lays.items():
            if best := max([lay[2].points for lay in lays]):
                tiles[best] = tiles.get(best, 0) | 1 << tile
        return sorted(tiles.items(), reverse=True)

    def _left_by(self, tile: int) -> list[Lay]:
        ends, found = self._ends, []
        no_spinner = len(ends) == 2 and max(ends) < DOUBLE
        for at, end in enumerate(ends):
            number = end % 7
            if SUIT[number] >> tile & 1 and end not in ends[:at]:
                shown, kind = PIPS[tile] - number, end - number
                left = [*ends[:at], *ends[at + 1 :]]
                left.append(
                    shown + (PLAIN if shown != number else SPINNER if no_spinner else DOUBLE)
                )
                if kind == LONE_SPINNER:
                    left.append(SPINNER + number)
                elif kind == SPINNER:
                    left += [BARE_ARM + number] * 2
                found.append((tile, number, _made(tuple(sorted(left)))))
        return found


Lay = tuple[int, int, Ends]  # a tile, the number that it covers, and the ends that it leaves


@cache
def _made(ends: tuple[int, ...]) -> Ends:
    return Ends(ends)


def ends_of(layout: Layout) -> Ends:
    """The line must have a tile."""
    if layout.spinner and len(layout.line) == 1:
        return _made((LONE_SPINNER + layout.spinner[0],))

    def kind(side: str, tile: tuple[int, int]) -> int:
        if tile == layout.spinner:
            return BARE_ARM if side in ARMS else SPINNER
        return DOUBLE if tile[0] == tile[1] else PLAIN

    ends = (kind(side, tile) + tile[1] for side, tile in layout.last_tiles.items())
    return _made(tuple(sorted(ends)))
