"""Where everything stands on a board of a given size.

The board has two axes: `along` runs over the bar toward the homes, and `across` runs toward the
bottom seat's row. How those lie on the screen is the scene's `Lie`.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ...engines.tawli.board import BAR, CHECKERS, HOME, OFF
from ...engines.tawli.state import SeenBoard
from ..geometry import Box, Point
from ..reading import Reading

ROW = 5  # checkers on a point before the next lie on top of them
# As on a real board, fifteen pile up as 5, 4, 3, 2 and 1. Each is (layer, place in it).
PILE = [(layer, at) for layer in range(ROW) for at in range(ROW - layer)]
BAR_WIDTH, TRAY_WIDTH, TRAY_GAP = 0.9, 0.8, 0.12  # in points' widths
NUMBER_WIDTH, NUMBER_HEIGHT = 1.12, 0.9  # of two digits and a little air, in their text's size


class Lie(Enum):
    WIDE = auto()  # points up and down, and the trays at the end
    SIDEWAYS = auto()  # the same, turned to fill a tall window, with both homes at the foot
    UPRIGHT = auto()  # points up and down in a tall window, with a tray behind each home

    @classmethod
    def of(cls, tall_window: bool, upright: bool) -> Lie:
        """Never by the canvas's own shape, which a banner or a review changes."""
        if not tall_window:
            return cls.WIDE
        return cls.UPRIGHT if upright else cls.SIDEWAYS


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
    def __init__(
        self, box: Box, lie: Lie, reading: Reading, bottom: int = 0, right: bool = True
    ) -> None:
        self.box, self.lie, self.reading = box, lie, reading
        self.bottom, self._right = bottom, right
        self.sideways, upright = lie is Lie.SIDEWAYS, lie is Lie.UPRIGHT
        self.length, self.breadth = (box.height, box.width) if self.sideways else box[2:]
        short = min(self.length, self.breadth)
        self.band = 3.0 if reading.large else max(3.0, short / 100)  # of the inlay
        self._end = self.band * 2.2
        room = self.length - 2 * self._end
        self.tray_width = room * TRAY_WIDTH / 14
        if upright:
            self.tray_width = min(self.tray_width * 1.5, self.breadth / 15)
        self.tray_width = max(self.tray_width, reading.least * 1.3)  # it bears a word
        beside = 0 if upright else self.tray_width + room * TRAY_GAP / 14
        self.pitch = max(1.0, (room - beside) / (12 + BAR_WIDTH))
        self.number_size = reading.text(min(max(15, short / 36), self.pitch * 0.55))
        self.strip = self.number_size * (NUMBER_WIDTH if self.sideways else NUMBER_HEIGHT) + 6
        self._ledge = self.tray_width if upright else 0
        self.rim = self._end + self._ledge + self.strip
        self._field = max(10.0, self.breadth - 2 * self.rim)
        self.size = min(self.pitch * 0.97, self._field / 8.5)  # of a checker
        self.die = self._die_size()
        gap = max(self.size * 1.55, self.die * 1.3)
        longest = 5.2 if not upright else 5.0 if reading.large else 5.6  # in checkers
        self.reach = min(self.size * longest, (self._field - gap) / 2)
        self.gap = self._field - 2 * self.reach  # between the points' tips

    def _die_size(self) -> float:
        if self.reading.large:
            return min(max(self.size * 1.35, 52), self._field / 5.4)
        return min(max(self.size * 1.1, 40), self._field / 7)

    def _at(self, along: float, across: float) -> Point:
        x, y = (across, along) if self.sideways else (along, across)
        return (x if self._right else self.box.width - x, y)

    def _box(self, along: float, across: float, length: float, breadth: float) -> Box:
        sides = (breadth, length) if self.sideways else (length, breadth)
        return Box.around(*self._at(along, across), *sides)

    def _along(self, place: int) -> float:
        if place == OFF:
            return self.length - self._end - self.tray_width / 2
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

    @property
    def middle(self) -> Point:
        """Of the bar."""
        return self._at(self._along(BAR), self.breadth / 2)

    def half(self, seat: int) -> Box:
        """The half of the board on which a seat rolls."""
        return self._box(self._half(seat), self.breadth / 2, 6 * self.pitch, self._field)

    def _half(self, seat: int) -> float:
        return self._along(4 if seat == self.bottom else 10) + self.pitch / 2

    def tray(self, seat: int) -> Box:
        if self.lie is Lie.UPRIGHT:
            across = self._across(seat, OFF, -self.strip - self._ledge / 2)
            return self._box(self._half(self.bottom), across, 6 * self.pitch, self._ledge)
        across = self._across(seat, OFF, self.reach / 2)
        return self._box(self._along(OFF), across, self.tray_width, self.reach)

    def area(self, seat: int, place: int) -> Box:
        """What a finger may touch to mean this place."""
        if place == OFF and self.lie is Lie.UPRIGHT:
            return self.tray(seat)
        behind = self.strip if self.lie is Lie.UPRIGHT else self.rim
        across = self._across(seat, place, (self.reach - behind) / 2)
        return self._box(self._along(place), across, self.pitch, self.reach + behind)

    # Numbers, home and the way there.

    def numbers(self, seat: int) -> dict[int, Box]:
        """The room for each point's number. Where all would not fit, every second has one."""
        along, across = NUMBER_WIDTH * self.number_size, NUMBER_HEIGHT * self.number_size
        if self.sideways:
            along, across = across, along
        places = range(1, BAR) if along <= self.pitch else (*range(1, 13, 2), *range(14, BAR, 2))
        depth = -self.strip / 2 - 1
        return {
            place: self._box(self._along(place), self._across(seat, place, depth), along, across)
            for place in places
        }

    def home(self, seat: int) -> Box:
        """The strip behind a seat's last six points, which runs on to its tray."""
        start = self._along(HOME) - self.pitch / 2
        end = self.length - self._end
        across = self._across(seat, OFF, -self.strip / 2)
        return self._box((start + end) / 2, across, end - start, self.strip)

    def way(self, seat: int) -> list[tuple[Point, Point]]:
        """Arrows along a seat's way home, between the points' tips: each from tail to head."""
        depth, half = self.reach - self.size * 0.35, self.pitch * 0.36
        arrows = []
        for place in (23, 21, 17, 15, 11, 9, 5, 3):
            onward = 1 if place <= 12 else -1
            tail, head = (onward * (self.pitch / 2 + end) for end in (-half, half))
            arrows.append((self.on(seat, place, depth, tail), self.on(seat, place, depth, head)))
        if seat == self.bottom:  # the other seat's own dice lie where its way turns
            across = self._field / 2
            arrows.insert(4, (self.on(seat, 13, across - half), self.on(seat, 13, across + half)))
        return arrows

    # Checkers.

    def slot(self, board: SeenBoard, seat: int, place: int, level: int) -> Point:
        size = self.size
        if place == OFF:
            filled = 2 + self.slab * (min(level, CHECKERS - 1) + 0.5)
            if self.lie is Lie.UPRIGHT:
                return self.on(seat, 1, -self.strip - self._ledge / 2, self.pitch / 2 - filled)
            return self.on(seat, OFF, filled)
        if place == BAR:
            return self.on(seat, BAR, self.reach - size * (0.7 + 0.42 * min(level, ROW - 1)))
        first = 1 + size / 2 + size * 0.84 * (BAR - place in board["pins"][1 - seat])
        step = min(size, (self.reach - size / 2 - first) / (ROW - 1))
        layer, at = PILE[min(level, CHECKERS - 1)]
        return self.on(seat, place, first + step * (at + layer / 2))

    @property
    def slab(self) -> float:
        """The thickness of a checker that stands on its edge in the tray."""
        return max(1.0, (max(self.tray(0)[2:]) - 4) / CHECKERS)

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
            middles.append((x, y + at) if self.sideways else (x + at, y))
            offset += length
        return middles

    def dice_area(self, seat: int) -> Box:
        return self._box(self._half(seat), self.breadth / 2, 5.8 * self.pitch, self.gap)

    def hand(self, seat: int) -> Point:
        """Where a seat's dice are thrown from."""
        x, _ = self.half(seat).centre
        return (x + self.size, self.box.height + self.size if seat == self.bottom else -self.size)

    def cube(self, owner: int | None) -> Point:
        if owner is None:
            return self.middle
        return self._at(self._along(BAR), self._across(owner, OFF, self.size * 0.5))
