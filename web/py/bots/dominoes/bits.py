"""Tiles as bits, lightest first, so that a hand is one number and its top bit its heaviest tile."""

from __future__ import annotations

from collections.abc import Iterable

from ...engines.dominoes.tiles import BY_NAME, SET, upright

TILES = sorted(SET, key=lambda tile: (tile[0] + tile[1], tile[0]))
PIPS = [high + low for high, low in TILES]
SUIT = [sum(1 << at for at, tile in enumerate(TILES) if end in tile) for end in range(7)]
INDEX = {name: TILES.index(upright(tile)) for name, tile in BY_NAME.items()}

HALF = 14
LOW_HALF = (1 << HALF) - 1


def sums(values: list[int]) -> list[int]:
    """The sum of each subset of the values, by its bits."""
    sums = [0]
    for value in values:
        sums += [each + value for each in sums]
    return sums


_COUNT, _LOW_PIPS, _HIGH_PIPS = sums([1] * HALF), sums(PIPS[:HALF]), sums(PIPS[HALF:])


def mask(names: Iterable[str]) -> int:
    return sum(1 << INDEX[name] for name in names)


def count(tiles: int) -> int:
    return _COUNT[tiles & LOW_HALF] + _COUNT[tiles >> HALF]


def pips(tiles: int) -> int:
    return _LOW_PIPS[tiles & LOW_HALF] + _HIGH_PIPS[tiles >> HALF]
