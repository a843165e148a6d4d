"""The melds on the table: each owner's lie in a tray that bears the name.

The cards are as large as will fit, and never too small to read. What does not fit even then goes
on further pages.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..geometry import Box
from ..reading import Reading
from .scene import STRIP, TALL, Pose, is_plain, narrowest

EDGE = 2  # px: the least between a tray's edge and its cards, and between trays
PHONE = 400  # px: up to this width, trays are as wide as the table
Laid = tuple[int, Sequence[str]]  # an owner and the cards


class Tray(NamedTuple):
    owner: int
    box: Box
    tab: Box  # for the name


class Page(NamedTuple):
    trays: list[Tray]
    melds: dict[int, list[Pose]]  # by their numbers


class _Row(NamedTuple):
    owner: int
    melds: list[int]


class Spread:
    def __init__(
        self,
        felt: Box,
        melds: Sequence[Laid],
        tabs: Mapping[int, float],
        largest: float,
        reading: Reading,
        rtl: bool = False,
    ) -> None:
        """`tabs` has the width of each owner's name, in the order of the trays."""
        self._felt, self._melds, self._reading, self._rtl = felt, melds, reading, rtl
        owners = [seat for seat in tabs if any(owner == seat for owner, _ in melds)]
        # Short names share one width, so that the trays' cards line up.
        usual = max((tabs[seat] for seat in owners if tabs[seat] < felt.width / 4), default=0)
        self.card = least = narrowest(reading)
        # A long name takes a row of its own, unless there is room for only one row.
        self._one_row = 2 * self._rise + self._pad > felt.height
        widest = felt.width * (0.6 if self._one_row else 1)
        self._names = {seat: min(widest, max(usual, tabs[seat])) for seat in owners}
        self.card = max(largest, least)
        while self.card > least and not self.fits():
            self.card = max(least, self.card * 0.96)
        self.pages = [self._page(rows) for rows in self._paged()]

    @property
    def _plain(self) -> bool:
        return is_plain(self.card, self._reading)

    @property
    def _tabs(self) -> dict[int, float]:
        roomy = {seat: width + self._spare * 0.25 for seat, width in self._names.items()}
        return {seat: min(self._felt.width, width) for seat, width in roomy.items()}

    @property
    def _gap(self) -> float:
        return 5 + self._spare * 0.25

    @property
    def _pad(self) -> float:
        return EDGE + self._spare * 0.08

    @property
    def _spare(self) -> float:
        """How much wider the cards are than they must be. Margins grow with it."""
        return self.card - narrowest(self._reading)

    @property
    def _rise(self) -> float:
        return self.card * TALL + self._pad

    def _length(self, meld: int) -> float:
        strip = STRIP["plain" if self._plain else "pictured"]
        return self.card * (1 + strip * (len(self._melds[meld][1]) - 1))

    def fits(self) -> bool:
        """On one page, with no run closed up."""
        longest = max(map(self._length, range(len(self._melds))), default=0)
        first, *more = self._paged()
        wide = longest + 2 * self._gap > self._felt.width
        return not (more or wide or self._height(first) > self._felt.height)

    def _height(self, rows: Sequence[_Row]) -> float:
        return len(rows) * self._rise + len({row.owner for row in rows}) * 2 * self._pad - self._pad

    def _paged(self) -> list[list[_Row]]:
        """A tray's first row on each page begins with its name."""
        pages: list[list[_Row]] = [[]]
        for owner, tab in self._tabs.items():
            waiting = [at for at, meld in enumerate(self._melds) if meld[0] == owner]
            while waiting:
                row = _Row(owner, [])
                if self._height([*pages[-1], row]) > self._felt.height and pages[-1][-1:]:
                    self._turn(pages)
                named = all(earlier.owner != owner for earlier in pages[-1])
                room = self._felt.width - tab * named - self._pad
                while waiting:
                    room -= self._length(waiting[0]) + self._gap
                    if room < 0 and (row.melds or (named and not self._one_row)):
                        break
                    row.melds.append(waiting.pop(0))
                pages[-1].append(row)
        return pages

    @staticmethod
    def _turn(pages: list[list[_Row]]) -> None:
        """Begin a page, but never part a name from the first of its melds."""
        page = pages[-1]
        if page[-1].melds:
            pages.append([])
        elif len(page) > 1:
            pages.append([page.pop()])

    def _page(self, rows: Sequence[_Row]) -> Page:
        felt, page = self._hugged(rows), Page([], {})
        y = felt.y + max(0, felt.height - self._height(rows)) / 2
        for owner, tab in self._tabs.items():
            if not (own := [row for row in rows if row.owner == owner]):
                continue
            box = Box(felt.x, y, felt.width, len(own) * self._rise + self._pad)
            # Clear of the cards in a second row.
            tall = self._rise + (self._pad if len(own) == 1 else EDGE / 2)
            head = Box(self._left(felt, 0, tab), y, tab, tall)
            page.trays.append(Tray(owner, box, head))
            for at, row in enumerate(own):
                start = (0 if at else tab) + self._gap
                for meld in row.melds:
                    page.melds[meld] = self._poses(
                        felt, meld, start, y + self._pad + at * self._rise
                    )
                    start += self._length(meld) + self._gap
            y += box.height + self._pad
        return page

    def _hugged(self, rows: Sequence[_Row]) -> Box:
        """On a wide table the trays are no wider than the fullest of them."""
        felt, width = self._felt, min(self._felt.width, PHONE)
        for row in rows:
            melds = sum(self._length(meld) + self._gap for meld in row.melds)
            width = min(felt.width, max(width, self._tabs[row.owner] + melds + self._gap))
        return Box.around(*felt.centre, width, felt.height)

    def _left(self, felt: Box, start: float, length: float) -> float:
        """Of something that begins this far along a row, in the direction of reading."""
        return felt.x + (felt.width - start - length if self._rtl else start)

    def _poses(self, felt: Box, meld: int, start: float, top: float) -> list[Pose]:
        """A run that is longer than the table is wide closes up."""
        cards, length = (
            self._melds[meld][1],
            min(self._length(meld), felt.width - start - self._pad),
        )
        x, y = self._left(felt, start, length) + self.card / 2, top + self.card * TALL / 2
        pitch = (length - self.card) / (len(cards) - 1)
        return [
            Pose(x + at * pitch, y, self.card, card, self._plain) for at, card in enumerate(cards)
        ]
