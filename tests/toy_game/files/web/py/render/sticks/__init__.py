"""Sticks on a cloth."""

from __future__ import annotations

from collections.abc import Iterable

from ..canvas import Box, Context, fill_box
from ..materials import GOLD


def row_boxes(count: int, places: int, area: Box) -> list[Box]:
    """Where `count` sticks stand, in a row that has room for `places`."""
    step = area.width / places
    return [Box(area.x + step * n, area.y, step, area.height) for n in range(count)]


def paint(ctx: Context, width: float, height: float, sticks: Iterable[Box]) -> None:
    fill_box(ctx, Box(0, 0, width, height), 0, "#5b3d7d")
    for box in sticks:
        fill_box(ctx, Box.around(*box.centre, 8, box.height * 0.8), 4, GOLD)
