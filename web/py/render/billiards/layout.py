"""Where the table and its controls lie on the canvas."""

from __future__ import annotations

from typing import NamedTuple

from ...engines.billiards.table import LENGTH, RADIUS, WIDTH
from ..geometry import Box, Point

RAIL = 700  # from a cushion's nose to the table's outer edge: far less than a real one's
STRIP = 44  # px, taken by a control beside the table
SHELF = (190, 290)  # px: the least and the most height of the controls when all are below it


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
    """The controls go where they shrink the table least: below it, beside it, or both."""

    spin: Box
    power: Box
    wheel: Box

    def __init__(self, width: float, height: float, hand: str | None) -> None:
        """`hand` is "left" or "right"; None for one who only watches, and needs no controls."""
        strip, margin = (STRIP, 0) if min(width, height) < 520 else (STRIP * 1.5, 10)
        whole = Box(0, 0, width, height).inset(margin)
        takes = [(0, SHELF[0]), (strip, strip), (strip, 0)] if hand else [(0, 0)]
        bed, beside, below = max(
            (
                (Bed.fitting(Box(0, 0, whole.width - x, whole.height - y), upright), x, y)
                for x, y in takes
                for upright in (True, False)
            ),
            key=lambda fit: fit[0].scale,
        )
        if below and not beside:
            below = min(SHELF[1], whole.height - bed.box(RAIL).height)
        self.bed = bed._replace(x=(width - beside) / 2, y=(height - below) / 2)
        table = self.bed.box(RAIL)
        right, bottom = table.x + table.width, table.y + table.height
        # The cue is drawn only here, clear of every control.
        self.cue_room = _whole(Box(0, 0, right if beside else width, bottom if below else height))
        self.close_up: Box | None = None  # its own place, where there is room off the table
        if beside:
            self._beside(Box(right, table.y, strip, table.height + below), bool(below))
        else:
            self._below(Box(table.x, bottom, table.width, below or SHELF[0]).inset(12), strip)
        if hand == "left":
            self._mirror(width)
        side = min(220, 0.66 * min(table.width, table.height))
        self.enlarged = Box.around(self.bed.x, self.bed.y, side, side)

    def _beside(self, column: Box, wheel_below: bool) -> None:
        x, y, strip, height = column
        wheel = 0 if wheel_below else min(0.3 * height, 4 * strip)
        length = min(height - strip - wheel, 8 * strip)
        gap = (height - strip - wheel - length) / 4
        self.spin = _whole(Box(x, y + gap, strip, strip))
        self.power = _whole(Box(x, y + strip + 2 * gap, strip, length))
        self.wheel = _whole(
            Box.around(self.bed.x, y + height - strip / 2, 5 * strip, strip)
            if wheel_below
            else Box(x, y + height - wheel - gap, strip, wheel)
        )

    def _below(self, shelf: Box, strip: float) -> None:
        x, y, width, height = shelf
        lens, middle = min(height, width / 3), y + height / 2
        self.close_up = _whole(Box(x, middle - lens / 2, lens, lens))
        self.power = _whole(Box(x + width - strip, y, strip, height))
        free = width - lens - strip
        centre, ball = x + lens + free / 2, min(1.7 * strip, height - strip - 8)
        self.spin = _whole(Box.around(centre, middle - strip / 2 - 4, ball, ball))
        self.wheel = _whole(Box.around(centre, middle + ball / 2 + 4, 0.75 * free, strip))

    def _mirror(self, width: float) -> None:
        def across(box: Box) -> Box:
            return box._replace(x=width - box.x - box.width)

        self.bed = self.bed._replace(x=width - self.bed.x)
        self.spin, self.power, self.wheel = map(across, (self.spin, self.power, self.wheel))
        self.cue_room, self.close_up = (
            across(self.cue_room),
            self.close_up and across(self.close_up),
        )

    @property
    def travel(self) -> float:
        """How far the bar is pulled for full power."""
        return max(20.0, self.power.height - self.power.width)
