"""Where the hand, the piles and the other seats stand on a table of a given size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..geometry import Box, Point, mix
from ..reading import Reading

RIM = 12
TALL = 1.4  # a card's height over its width
FULL_HAND = 15
ROW = 8  # cards, in a hand of two rows
FINGER = 40  # px of each card in the hand, where the width allows
# Shares of a card's width: the size of its rank, and the strip that holds its rank and suit.
RANK = {"plain": 0.73, "pictured": 0.53}
STRIP = {"plain": 0.63, "pictured": 0.46}
PICTURE_FROM = 48  # px: a narrower card is drawn plain


class Pose(NamedTuple):
    x: float
    y: float
    width: float
    card: str | None = None  # None lies face down
    plain: bool = False  # without a picture, so that its rank is larger
    turn: float = 0  # radians

    @property
    def box(self) -> Box:
        return Box.around(self.x, self.y, self.width, self.width * TALL)

    def toward(self, goal: Pose, share: float) -> Pose:
        """A pose on the way. A face-down card turns over; none is tilted, which is slow to draw."""
        return goal._replace(
            x=mix(self.x, goal.x, share),
            y=mix(self.y, goal.y, share),
            width=mix(self.width, goal.width, share),
            plain=self.plain if share < 0.7 else goal.plain,
            card=goal.card if self.card or share > 0.4 else None,
            turn=0,
        )


def span(poses: Sequence[Pose]) -> Box:
    """Around a row of cards."""
    first, last = poses[0].box, poses[-1].box
    return first._replace(width=last.x + last.width - first.x)


def narrowest(reading: Reading) -> float:
    """The width of the smallest card whose rank can still be read."""
    return reading.least / RANK["plain"]


def is_plain(width: float, reading: Reading) -> bool:
    small = width < max(PICTURE_FROM, reading.least / RANK["pictured"])
    return small or reading.large or reading.contrast


class Scene:
    def __init__(
        self, width: float, height: float, reading: Reading, most: int = FULL_HAND
    ) -> None:
        """`most` is the hand's size once it has drawn, so that its rows last through a turn."""
        self.width, self.height, self.reading = width, height, reading
        self._size_hand(narrowest(reading))
        self.rows = 1 if most <= self.row else 2
        self.tag = max(20.0, reading.least + 3, self.card * 0.3)  # under a meld in the hand
        self.lift = self.card * 0.2
        self._rise = self.card * TALL + self.tag + 3
        self._hand_y = height - self.rows * self._rise + self.card * TALL / 2
        self.hand_top = height - self.rows * self._rise - self.lift
        self.small = max(narrowest(reading), min(34.0, height / 24))  # in the others' hands
        self.label = reading.text(max(14.0, self.card * 0.2))
        self._place_piles()

    def _size_hand(self, least: float) -> None:
        """One row if a full hand then leaves a finger's width to each card, else two."""
        room = self.width - 2 * RIM - 6
        card = min(104.0, self.height / 6.2, room / (1 + STRIP["plain"] * (FULL_HAND - 1)))
        self.row = FULL_HAND
        if min(card, (room - card) / (FULL_HAND - 1)) < FINGER:
            self.row, room = ROW, self.width - (4 if self.width < 340 else 8)
            card = min(room / 7.25, max(self.height / 9, min(FINGER + 1, self.height / 6.5)))
            # On the narrowest phones the cards shrink before they cover one another.
            card = min(card, max(room / ROW, room - FINGER * (ROW - 1)))
        self.card, self._room = max(card, least), room

    def _place_piles(self) -> None:
        """Beside the melds on a wide table, else between them and the hand."""
        pile = self.card * (0.92 if self.card > 60 else 1)
        self.dial = max(self.card * 1.04, self.label * 3.3)  # the meter's diameter
        felt = Box(RIM + 2, RIM + 2, self.width - 2 * RIM - 4, self.hand_top - RIM - 2)
        column = self.label * 1.5 + pile * TALL + self.dial + 12
        if self.width > max(440, self.height * 1.3) and column <= felt.height:
            taken = max(pile * 2.3, self.label * 5.5) + 14
            x, top = felt.x + taken / 2 - 3, felt.centre[1] - column / 2
            y = top + self.label * 1.5 + 6 + pile * TALL / 2
            self.caption, self.meter = (
                (x, top + self.label * 0.75),
                (x, top + column - self.dial / 2),
            )
            self.felt = felt._replace(x=felt.x + taken, width=felt.width - taken)
        else:
            x, y = self.width / 2, self.hand_top - pile * TALL / 2
            aside = pile * 1.1 + min(self.label * 4, (felt.width / 2 - pile * 1.1) / 2)
            self.meter, self.caption = (x - aside, y), (x + aside, y)
            self.felt = felt._replace(height=felt.height - max(pile * TALL, self.dial) - 4)
        self.stock = Pose(x - pile * 0.58, y, pile)
        self.pile = Pose(x + pile * 0.58, y, pile, plain=is_plain(pile, self.reading))

    # The hand.

    def _pitch(self, count: int) -> float:
        gaps = max(1, (self.row if self.rows > 1 else count) - 1)
        pitch, apart = (self._room - self.card) / gaps, self.card * 1.05
        return apart if pitch >= apart else min(pitch, max(self.card * 0.9, FINGER + 1))

    def hand(self, cards: Sequence[str | None]) -> list[Pose]:
        """The first row is filled first, so that a card that comes moves no other."""
        pitch, plain = self._pitch(len(cards)), is_plain(self.card, self.reading)
        across = self.row if self.rows > 1 else max(1, len(cards))
        left = (self.width - (across - 1) * pitch) / 2
        places = (divmod(index, across) for index in range(len(cards)))
        return [
            Pose(left + column * pitch, self._hand_y + row * self._rise, self.card, card, plain)
            for (row, column), card in zip(places, cards)
        ]

    def strips(self, count: int) -> list[Box]:
        """What shows of each card of a hand."""
        boxes = [pose.box for pose in self.hand([None] * count)]
        covered = [
            box._replace(width=min(box.width, after.x - box.x)) if after.y == box.y else box
            for box, after in zip(boxes, boxes[1:])
        ]
        return covered + boxes[-1:]

    def place_at(self, x: float, y: float, count: int) -> int:
        """The place in a hand that is nearest to a point."""
        strips = self.strips(count)
        lower = count > self.row and y > strips[self.row].y - self.tag / 2
        first = self.row if lower else 0
        return first + sum(strip.x < x for strip in strips[first + 1 : first + self.row])

    def tag_boxes(self, start: int, end: int, count: int) -> list[Box]:
        """Under these places of a hand: one for each row that they lie in, the longest first."""
        strips, boxes = self.strips(count), []
        for part in (strips[start : min(end, self.row)], strips[max(start, self.row) : end]):
            if part:
                first, width = part[0], part[-1].x + part[-1].width - part[0].x
                boxes.append(Box(first.x + 1, first.y + first.height + 1, width - 2, self.tag))
        return sorted(boxes, key=lambda box: -box.width)

    # The other seats.

    @property
    def fans(self) -> float:
        """The height that the others' hands take from the top of the felt."""
        return self.small * (0.27 + TALL) - RIM + 4

    def seat(self, step: int, others: int) -> Point:
        """Along the top, from the right: play goes counter-clockwise."""
        room = self.felt.width / others
        return (self.felt.x + self.felt.width - room * (step - 0.5), self.small * (0.27 + TALL / 2))

    def fan(self, step: int, others: int, count: int) -> list[Pose]:
        x, y = self.seat(step, others)
        room = self.felt.width / others - 2.4 * self.small
        pitch = max(0.5, min(self.small * 0.42, room / FULL_HAND))
        offsets = (index - (count - 1) / 2 for index in range(count))
        return [
            Pose(x + at * pitch, y + 2 - at * at * pitch / 70, self.small, turn=-at * 0.025)
            for at in offsets
        ]

    def taken(self, fan: Sequence[Pose], card: str) -> Pose:
        """At the end of a fan: the discard that everybody saw it take."""
        return Pose(
            fan[-1].x + self.small * 0.4, self.seat(1, 1)[1] + 2, self.small * 1.1, card, True
        )

    def discards(self, cards: Sequence[str]) -> list[Pose]:
        """The top card, and the two that lie askew under it."""
        shown = zip(reversed(cards), (0, 0.09, -0.07))
        return [self.pile._replace(card=card, turn=turn) for card, turn in shown][::-1]
