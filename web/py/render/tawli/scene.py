"""Where everything stands on a board of a given size.

The board has two axes: `along` runs over the bar toward the homes, and `across` runs toward the
bottom seat's row. On a tall canvas it stands upright, with both homes at the foot.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...engines.tawli.board import BAR, CHECKERS, OFF
from ...engines.tawli.state import SeenBoard
from ..canvas import Box, Point

ROW = 5  # checkers on a point before the next lie on top of them
# As on a real board, fifteen pile up as 5, 4, 3, 2 and 1. Each is (layer, place in it).
PILE = [(layer, at) for layer in range(ROW) for at in range(ROW - layer)]
BAR_WIDTH, TRAY_WIDTH, TRAY_GAP = 0.95, 0.8, 0.22  # in points' widths


class Slot(NamedTuple):
    seat: int
    place: int  # in that seat's own numbering
    level: int  # how many of its checkers came there before this one


Checkers = dict[Slot, Point]  # the later lie on top


def count(board: SeenBoard, seat: int, place: int) -> int:
    if place in (OFF, BAR):
        return board["bar" if place else "off"][seat]
    return board["points"][seat][place - 1]


class Scene:
    def __init__(self, width: float, height: float, bottom: int = 0, right: bool = True) -> None:
        self.box = Box(0, 0, width, height)
        self.bottom, self._right = bottom, right
        self.upright = height > width
        self.length, self.breadth = max(width, height), min(width, height)
        self.band = max(3.0, self.breadth / 85)  # of the inlay
        self._end, self.rim = self.band * 2.3, self.band * 2 + max(10, self.breadth / 38)
        self.pitch = (self.length - 2 * self._end) / (12 + BAR_WIDTH + TRAY_GAP + TRAY_WIDTH)
        self._field = max(10.0, self.breadth - 2 * self.rim)
        self.size = min(self.pitch * 0.97, self._field / 9)  # of a checker
        self.reach = min(self.size * 5.2, (self._field - self.size * 1.55) / 2)

    def _at(self, along: float, across: float) -> Point:
        x, y = (across, along) if self.upright else (along, across)
        return (x if self._right else self.box.width - x, y)

    def _box(self, along: float, across: float, length: float, breadth: float) -> Box:
        sides = (breadth, length) if self.upright else (length, breadth)
        return Box.around(*self._at(along, across), *sides)

    def _along(self, place: int) -> float:
        if place == OFF:
            return self.length - self._end - self.pitch * TRAY_WIDTH / 2
        if place == BAR:
            return self._end + self.pitch * (6 + BAR_WIDTH / 2)
        column = 12 - place if place <= 12 else place - 13
        return self._end + self.pitch * (column + 0.5 + BAR_WIDTH * (column > 5))

    def _across(self, seat: int, place: int, depth: float) -> float:
        near = (place <= 12) == (seat == self.bottom)
        return self.breadth - self.rim - depth if near else self.rim + depth

    # The board.

    def on(self, seat: int, place: int, depth: float, aside: float = 0) -> Point:
        """`depth` runs from the foot of a point, a tray or the bar toward the middle."""
        return self._at(self._along(place) + aside, self._across(seat, place, depth))

    def middle(self, place: int) -> Point:
        """Of the bar, or between the trays."""
        return self._at(self._along(place), self.breadth / 2)

    def half(self, seat: int) -> Box:
        """The half of the board on which a seat rolls."""
        return self._box(self._half(seat), self.breadth / 2, 6 * self.pitch, self._field)

    def _half(self, seat: int) -> float:
        return self._along(4 if seat == self.bottom else 10) + self.pitch / 2

    def tray(self, seat: int) -> Box:
        across = self._across(seat, OFF, self.reach / 2)
        return self._box(self._along(OFF), across, self.pitch * TRAY_WIDTH, self.reach)

    def area(self, seat: int, place: int) -> Box:
        """What a finger may touch to mean this place."""
        across = self._across(seat, place, (self.reach - self.rim) / 2)
        return self._box(self._along(place), across, self.pitch, self.reach + self.rim)

    # Checkers.

    def slot(self, board: SeenBoard, seat: int, place: int, level: int) -> Point:
        size = self.size
        if place == OFF:
            return self.on(seat, OFF, 2 + self.slab * (min(level, CHECKERS - 1) + 0.5))
        if place == BAR:
            return self.on(seat, BAR, self.reach - size * (0.7 + 0.42 * min(level, ROW - 1)))
        first = size / 2 + size * 0.84 * (BAR - place in board["pins"][1 - seat])
        step = min(size, (self.reach - size / 2 - first) / (ROW - 1))
        layer, at = PILE[min(level, CHECKERS - 1)]
        return self.on(seat, place, first + step * (at + layer / 2))

    @property
    def slab(self) -> float:
        """The thickness of a checker that stands on its edge in the tray."""
        return (self.reach - 4) / CHECKERS

    def checkers(self, board: SeenBoard) -> Checkers:
        pinned = [Slot(seat, place, 0) for seat in (0, 1) for place in board["pins"][seat]]
        slots = [
            Slot(seat, place, level)
            for seat in (0, 1)
            for place in range(BAR + 1)
            for level in range(count(board, seat, place))
        ]
        return {slot: self.slot(board, *slot) for slot in (*pinned, *slots)}

    # Dice and the cube.

    def lane(self, seat: int, lengths: Sequence[float]) -> list[Point]:
        """The middles of things in a row between the points, in reading order."""
        x, y = self.half(seat).centre
        offset, middles = -sum(lengths) / 2, []
        for length in lengths:
            at = offset + length / 2
            middles.append((x, y + at) if self.upright else (x + at, y))
            offset += length
        return middles

    def dice_area(self, seat: int) -> Box:
        gap = self._field - 2 * self.reach
        return self._box(self._half(seat), self.breadth / 2, 5.6 * self.pitch, gap)

    def hand(self, seat: int) -> Point:
        """Where a seat's dice are thrown from."""
        x, _ = self.half(seat).centre
        return (x + self.size, self.box.height + self.size if seat == self.bottom else -self.size)

    def cube(self, owner: int | None) -> Point:
        if owner is None:
            return self.middle(BAR)
        return self._at(self._along(BAR), self._across(owner, OFF, self.size * 0.5))
