"""Where the table and its controls lie on the canvas."""

from __future__ import annotations

from typing import NamedTuple

from ...engines.billiards.table import LENGTH, RADIUS, WIDTH
from ..canvas import Box, Point

RAIL = 1_270  # from a cushion's nose to the table's outer edge
STRIP = 44  # px, taken by a control beside the table


class Bed(NamedTuple):
    """The table on the screen: its middle, and pixels to a unit. Upright, the head is below."""

    x: float
    y: float
    scale: float
    upright: bool = False

    @classmethod
    def fitting(cls, room: Box, upright: bool) -> Bed:
        across, down = (WIDTH, LENGTH) if upright else (LENGTH, WIDTH)
        scale = min(room.width / (across + 2 * RAIL), room.height / (down + 2 * RAIL))
        return cls(*room.centre, scale, upright)

    @property
    def radius(self) -> float:
        """Of a ball."""
        return RADIUS * self.scale

    def box(self, beyond: float = 0) -> Box:
        """What lies within the cushions, and so many units beyond their noses."""
        across, down = (WIDTH, LENGTH) if self.upright else (LENGTH, WIDTH)
        box = Box.around(self.x, self.y, across * self.scale, down * self.scale)
        return box.inset(-beyond * self.scale)

    def turned(self, x: float, y: float) -> Point:
        """A direction on the table as one on the screen, and the reverse."""
        return (-y, -x) if self.upright else (x, -y)

    def point(self, x: float, y: float) -> Point:
        across, down = self.turned(x - LENGTH / 2, y - WIDTH / 2)
        return (self.x + across * self.scale, self.y + down * self.scale)

    def spot(self, x: float, y: float) -> Point:
        """The reverse of `point`."""
        along, left = self.turned((x - self.x) / self.scale, (y - self.y) / self.scale)
        return (along + LENGTH / 2, left + WIDTH / 2)


def _whole(box: Box) -> Box:
    """Round to whole pixels, where a sprite is sharp and is copied without filtering."""
    return Box(*map(round, box))


class Layout:
    """The spin and the power stand at one side; the wheel goes where it shrinks the table least."""

    def __init__(self, width: float, height: float, hand: str | None) -> None:
        """`hand` is "left" or "right"; None for one who only watches, and needs no controls."""
        strip, margin = (STRIP, 3) if min(width, height) < 520 else (STRIP * 1.5, 16)
        start = strip if hand == "left" else margin
        beside = Box(strip, margin, width - 2 * strip, height - 2 * margin)
        above = Box(start, margin, width - strip - margin, height - strip - margin)
        rooms = (beside, above) if hand else (Box(0, 0, width, height).inset(2 * margin),)
        self.bed, room = max(
            ((Bed.fitting(room, up), room) for room in rooms for up in (True, False)),
            key=lambda fit: fit[0].scale,
        )
        table = self.bed.box(RAIL)
        sides = [table.x - strip / 2, table.x + table.width + strip / 2]
        free, taken = sides[::-1] if hand == "left" else sides
        length = min(table.height - strip - 12, strip * 7.5)
        top = self.bed.y - (length + strip + 6) / 2
        self.spin = _whole(Box(taken - strip / 2, top, strip, strip))
        self.power = _whole(Box(taken - strip / 2, top + strip + 6, strip, length))
        if room is beside:
            self.wheel = _whole(Box.around(free, self.bed.y, strip, min(table.height, strip * 5)))
        else:
            middle = table.y + table.height + strip / 2
            self.wheel = _whole(Box.around(self.bed.x, middle, strip * 5, strip))
        side = min(220, 0.66 * min(table.width, table.height))
        self.enlarged = Box.around(self.bed.x, self.bed.y, side, side)

    @property
    def travel(self) -> float:
        """How far the bar is pulled for full power."""
        return max(20.0, self.power.height - self.power.width)
