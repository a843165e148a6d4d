"""The double-six set."""

from __future__ import annotations

from collections.abc import Iterable

# In a hand the higher end comes first. On the line the ends read from left to right.
Tile = tuple[int, int]

SET: tuple[Tile, ...] = tuple((high, low) for high in range(7) for low in range(high + 1))
SIDES = ("left", "right")
ARMS = ("up", "down")  # the ends of Aznif's spinner
ENDS = (*SIDES, *ARMS)
BY_NAME = {f"{a}-{b}": (a, b) for a in range(7) for b in range(7)}


def name(tile: Tile) -> str:
    return f"{tile[0]}-{tile[1]}"


def upright(tile: Tile) -> Tile:
    return (max(tile), min(tile))


def pips(tiles: Iterable[Tile]) -> int:
    return sum(a + b for a, b in tiles)


def opening_rank(tile: Tile) -> tuple[bool, int, int]:
    """Doubles first, then pips, then the higher end."""
    return (tile[0] == tile[1], tile[0] + tile[1], tile[0])
