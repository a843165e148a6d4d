"""Where everything stands on a table of a given size."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..canvas import Box, Point, mix

RIM = 14
TALL = 1.4  # a card's height over its width
FULL_HAND = 15
PICTURE_FROM = 54  # px: a narrower card on the table is drawn plain


class Pose(NamedTuple):
    x: float
    y: float
    width: float
    card: str | None = None  # None lies face down
    plain: bool = False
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


class Scene:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.card = min(104.0, (width - 10) / 6.2, height / 6.6)
        self.tag = max(20.0, self.card * 0.3)  # the height of the label under a meld in the hand
        self.lift = self.card * 0.26
        self.small = max(15.0, min(34.0, height / 24))
        self._hand_y = height - 4 - self.tag - self.card * TALL / 2
        self.hand_top = self._hand_y - self.card * TALL / 2 - self.lift
        top, pile = RIM + self.small * TALL + 12, self.card * 0.92
        felt = Box(RIM + 2, top, width - 2 * RIM - 4, max(20, self.hand_top - top - 3))
        if width > height * 1.3:
            x, y = RIM + 10 + pile * 1.15, felt.centre[1]
            self.meter, self.caption = (x, y + pile * 1.42), (x, y - pile * 1.05)
            taken = pile * 2.3 + 18
            self._felt = felt._replace(x=felt.x + taken, width=felt.width - taken)
        else:
            x, y = width / 2, self.hand_top - pile * TALL / 2 - 7
            self.meter, self.caption = (x - pile * 2.05, y), (x + pile * 2.15, y)
            self._felt = felt._replace(height=max(20, felt.height - pile * TALL - 14))
        self.stock, self.pile = Pose(x - pile * 0.62, y, pile), Pose(x + pile * 0.62, y, pile)

    def _pitch(self, count: int) -> float:
        room = self.width - 10 - self.card - 2 * RIM * (self.width > 420)
        pitch, apart = room / max(1, count - 1), self.card * 1.05
        return apart if pitch >= apart else min(self.card * 0.68, pitch)

    def hand(self, cards: Sequence[str | None]) -> list[Pose]:
        pitch, middle = self._pitch(len(cards)), (len(cards) - 1) / 2
        return [
            Pose(self.width / 2 + (index - middle) * pitch, self._hand_y, self.card, card)
            for index, card in enumerate(cards)
        ]

    def strips(self, count: int) -> list[Box]:
        """What shows of each card of a hand."""
        boxes = [pose.box for pose in self.hand([None] * count)]
        width = min(self.card, self._pitch(count))
        return [*(box._replace(width=width) for box in boxes[:-1]), *boxes[-1:]]

    def place_at(self, x: float, count: int) -> int:
        return sum(strip.x < x for strip in self.strips(count)[1:])

    def tag_box(self, start: int, end: int, count: int) -> Box:
        """Under these places of a hand."""
        strips = self.strips(count)
        first, last = strips[start], strips[end - 1]
        return Box(first.x, first.y + first.height + 1, last.x + last.width - first.x - 2, self.tag)

    def seat(self, step: int, others: int) -> Point:
        """Along the top, from the right: play goes counter-clockwise."""
        room = (self.width - 2 * RIM) / others
        return (self.width - RIM - room * (step - 0.5), RIM + self.small * TALL / 2 - 2)

    def fan(self, step: int, others: int, count: int) -> list[Pose]:
        x, y = self.seat(step, others)
        room = (self.width - 2 * RIM) / others - 3 * self.small
        pitch = min(self.small * 0.42, room / FULL_HAND)
        offsets = (index - (count - 1) / 2 for index in range(count))
        return [
            Pose(x + at * pitch, y + 2 - at * at * pitch / 70, self.small, turn=-at * 0.03)
            for at in offsets
        ]

    def taken(self, fan: Sequence[Pose], card: str) -> Pose:
        """At the end of a fan: the discard that everybody saw it take."""
        return Pose(fan[-1].x + self.small * 0.5, fan[0].y + 4, self.small * 1.25, card, True, -0.1)

    def discards(self, cards: Sequence[str]) -> list[Pose]:
        """The top card, and the two that lie askew under it."""
        shown = zip(reversed(cards), (0, 0.09, -0.07))
        return [self.pile._replace(card=card, turn=turn) for card, turn in shown][::-1]

    def melds(self, melds: Sequence[Sequence[str]]) -> list[list[Pose]]:
        """In rows, as large as will fit."""
        felt, width = self._felt, self.card * 0.84
        while True:
            plain = width < PICTURE_FROM
            pitch, gap = width * (0.63 if plain else 0.37), 3 + width * 0.2
            lengths = [width + pitch * (len(meld) - 1) + gap for meld in melds]
            rows = _rows(lengths, felt.width + gap)
            rise = width * TALL + gap
            wide = max(lengths, default=0) > felt.width + gap
            if width < 8 or (len(rows) * rise <= felt.height + gap and not wide):
                break
            width *= 0.95
        laid: list[list[Pose]] = []
        for number, row in enumerate(rows):
            x = felt.centre[0] - (sum(row) - gap - width) / 2
            y = felt.centre[1] + (number - (len(rows) - 1) / 2) * rise
            for length in row:
                cards = enumerate(melds[len(laid)])
                laid.append([Pose(x + at * pitch, y, width, card, plain) for at, card in cards])
                x += length
        return laid


def _rows(lengths: Iterable[float], room: float) -> list[list[float]]:
    rows: list[list[float]] = []
    for length in lengths:
        if not rows or sum(rows[-1]) + length > room:
            rows.append([])
        rows[-1].append(length)
    return rows
