"""Where everything stands on a table of a given size."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...engines.dominoes.state import Seen, as_aznif, layout_of
from ...engines.dominoes.tiles import BY_NAME, Tile, name
from ..geometry import Box, Point
from ..reading import Reading
from .four_arms import fit_arms, plan_for
from .line import Space, fit, reach_for
from .pose import Pose

RIM = 13
GAP = 10  # px, between the line and the hand
PITCH = 1.1  # in units, from one tile of the hand to the next
LIFT = 0.28  # in units, by which a tile that fits stands out of the hand
ROW = 2.1 + LIFT
NARROW = 560  # px, below which two plates side by side take three rows each, as in dominoes.css
LETTER = 0.64  # em, a wide letter's width
BORDERS = 6  # px of a plate's width that hold no text
HAND_SHARE = 0.4  # of the table's height, at most
FOUR_MARKS = 0.75  # of the usual size, since four of them share the table
LEAST_MARK = 0.7  # of the least text, which is 1.6 radii high


def sum_height(reading: Reading, largest: float) -> float:
    """Of the strip that shows Aznif's count."""
    return 1.5 * reading.text(min(24.0, largest * 0.42))


class Plates(NamedTuple):
    """The room kept for the other seats' plates, which the page lays over the canvas."""

    height: float  # of those along the top
    width: float  # of those at the sides
    down: float  # from the top of the table to those at the sides


class Room:
    """What stays as it is through a match: the sizes, and where each seat and the bank are."""

    def __init__(
        self, seats: int, width: float, height: float, reading: Reading, letters: int = 0
    ) -> None:
        """`letters` is the longest word in the names at the sides, which should not break."""
        self.width, self.height, self.reading = width, height, reading
        self.largest = max(26.0, min(70.0, height / 9.5, (width - 2 * RIM) / 7 / PITCH))
        self.small = max(11.0, self.largest * 0.34)
        self.mark = max(reading.least, min(26.0, self.largest * 0.42))
        text = reading.text(17 if height >= 600 and width > height else 15)
        lines = 3.5 if seats == 3 and width < NARROW else 2
        plate = max(48.0, lines * text * 1.15 + 10)
        # Hidden tiles show from under a plate; where there is little room, only their halves.
        shown = self.small * (2.2 if height >= 500 else 1.1)
        self.top = plate + shown + 4
        word = min(letters * LETTER * text + BORDERS, width * 0.28)
        side = min(max(width * 0.19, 4 * text, word), 7 * text) if seats == 4 else 0
        self.side = max(RIM, side) + 3
        self.free = max(40.0, height - RIM - ROW * self.largest - GAP - self.top)
        down = max(self.top + shown, self.top + self.free / 2 - 4.2 * text)
        self.plates = Plates(plate, side, down)
        y, beside = plate + shown - self.small, down - shown + self.small
        right, left = (width - side / 2, beside), (side / 2, beside)
        # In the order of play, which goes counter-clockwise from the bottom.
        self.hands: list[Point] = {
            2: [(width / 2, y)],
            3: [(width * 0.79, y), (width * 0.21, y)],
            4: [right, (width / 2, y), left],
        }[seats]
        self.bank = (width / 2 if seats == 3 else RIM + self.small + 8, plate + shown / 2)

    def spread(self, at: Point) -> float:
        """How wide a hidden hand may lie there."""
        at_side = self.plates.width and at[0] != self.width / 2
        return self.plates.width - 12 if at_side else self.width * 0.32


class Scene:
    """`poses` holds the visible tiles by name, and a hidden hand's as `<seat>:<index>`."""

    def __init__(self, seen: Seen, bottom: int, room: Room) -> None:
        self._room = room
        self.poses: dict[str, Pose] = {}
        self.seats: dict[int, Point] = {}
        for step, at in enumerate(room.hands, 1):
            seat = (bottom + step) % len(seen["held"])
            self._lay_backs(seat, seen["held"][seat], at)
        hand = sorted((BY_NAME[tile] for tile in seen["hand"]), reverse=True)
        self.hand_top = self._lay_hand(bottom, hand or [None] * seen["held"][bottom])
        top, width = room.top, max(40, room.width - 2 * room.side)
        self.strip = sum_height(room.reading, room.largest) if as_aznif(seen) else 0
        self.area = Box(room.side, top, width, max(20, self.hand_top - top - GAP - self.strip))
        self.sum_at = (room.width / 2, self.hand_top - 6 - self.strip / 2)
        layout = layout_of(seen)
        mark = max(room.mark * FOUR_MARKS, room.reading.least * LEAST_MARK)
        # The rows must not follow the hand's size, or laid tiles would move at a draw.
        usual = Space(
            width, room.free - self.strip, room.largest, mark if self.strip else room.mark
        )
        sides = [event["action"].split()[1] for event in seen["events"] if " " in event["action"]]
        space = usual._replace(height=self.area.height)
        if layout.arms_open:
            line = fit_arms(layout, plan_for(layout, sides, usual), space, self.area.centre)
        else:
            reach = reach_for(layout.line, seen["origin"], sides, usual)
            line = fit(layout.line, seen["origin"], reach, space, self.area.centre)
        self.poses |= line.poses
        self.ends = line.ends

    def _lay_backs(self, seat: int, count: int, at: Point) -> None:
        small = self._room.small
        pitch = min(small + 1, (self._room.spread(at) - small) / max(count - 1, 1))
        self.seats[seat] = at
        for index in range(count):
            across = (index - (count - 1) / 2) * pitch
            self.poses[f"{seat}:{index}"] = Pose(at[0] + across, at[1], small)

    def _lay_hand(self, seat: int, hand: Sequence[Tile | None]) -> float:
        room = self._room
        rows, unit = self._hand_rows(max(1, len(hand)))
        per_row, floor = max(1, math.ceil(len(hand) / rows)), room.height - RIM
        for index, tile in enumerate(hand):
            row, column = divmod(index, per_row)
            count = min(per_row, len(hand) - row * per_row)
            x = room.width / 2 + (column - (count - 1) / 2) * unit * PITCH
            y = floor - unit - (rows - 1 - row) * ROW * unit
            self.poses[name(tile) if tile else f"{seat}:{index}"] = Pose(x, y, unit, True, tile)
        self.seats[seat] = (room.width / 2, floor - unit)
        return floor - ROW * max(rows * unit, room.largest)

    def _hand_rows(self, count: int) -> tuple[int, float]:
        """The fewest rows in which the tiles stay large, and their unit."""
        room = self._room
        wide, high = (room.width - 2 * RIM) / PITCH, room.height * HAND_SHARE / ROW
        units = {
            rows: min(room.largest, wide / math.ceil(count / rows), high / rows)
            for rows in (1, 2, 3)
        }
        enough = min(37 if room.reading.large else 33, max(units.values()) * 0.9)
        return next((rows, unit) for rows, unit in units.items() if unit >= enough)
