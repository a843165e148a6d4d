"""A round of any variant in numbers, with what each seat has let the others know."""

from __future__ import annotations

from ..bits import PIPS
from ..ends import Ends, Lay

# What a seat last did about a number: left it open, covered it, or was stuck on it.
UNMARKED, SHOWN, COVERED, LACKED = range(4)
NUMBERS = [[number for number in range(7) if bits >> number & 1] for bits in range(1 << 7)]


class Round:
    """All but `hands` and `bank` is public. Those two are empty until the round is `dealt`."""

    __slots__ = ("bank", "banked", "ends", "forced", "hands", "held", "marks", "off_line", "seat")

    def __init__(self, seat: int, ends: Ends, off_line: int, held: list[int], banked: int) -> None:
        self.seat, self.ends, self.off_line = seat, ends, off_line
        self.held, self.banked = held, banked
        self.forced = False  # the seat has just drawn its tile, or must lead it
        self.marks = [UNMARKED] * 7  # for each number, two bits for each seat
        self.hands: list[int] = []
        self.bank: list[int] = []  # drawn from its end; `banked` tiles are left

    def dealt(self, hands: list[int], bank: list[int]) -> Round:
        twin = Round(self.seat, self.ends, self.off_line, self.held[:], self.banked)
        twin.forced, twin.marks, twin.hands, twin.bank = self.forced, self.marks[:], hands[:], bank
        return twin

    def lays(self, hand: int) -> list[Lay]:
        """The lightest tile first."""
        by_tile, playable, found = self.ends.lays, hand & self.ends.fits, []
        while playable:
            lowest = playable & -playable
            found += by_tile[lowest.bit_length() - 1]
            playable -= lowest
        return found

    def show(self, lay: Lay) -> None:
        """The public part of laying a tile."""
        tile, covered, after = lay
        if not self.forced:
            self._mark(covered, COVERED if self.ends.numbers else SHOWN)
            self._mark(PIPS[tile] - covered, SHOWN)
        self.held[self.seat] -= 1
        self.off_line -= 1 << tile
        self.ends = after

    def show_stuck(self, drawn: int, kept: bool) -> None:
        """A drawn tile that is kept may have a number that the seat lacked before."""
        self.held[self.seat] += drawn
        self.banked -= drawn
        if kept:
            for number in range(7):
                if self.marks[number] >> 2 * self.seat & 3 == LACKED:
                    self._mark(number, COVERED)
        for number in NUMBERS[self.ends.numbers]:
            self._mark(number, LACKED)

    def _mark(self, number: int, kind: int) -> None:
        shift = 2 * self.seat
        self.marks[number] = self.marks[number] & ~(3 << shift) | kind << shift

    def move_on(self, most_draws: int) -> None:
        """Draws and passes until a seat can lay a tile. Some tile off the line must fit."""
        hands, fits = self.hands, self.ends.fits
        while True:
            seat = self.seat = self.seat + 1 if self.seat + 1 < len(hands) else 0
            hand, drawn = hands[seat], 0
            self.forced = not hand & fits
            if not self.forced:
                return
            while not hand & fits and drawn < self.banked and drawn < most_draws:
                drawn += 1
                hand |= self.bank[self.banked - drawn]
            hands[seat] = hand
            self.show_stuck(drawn, drawn > (1 if hand & fits else 0))
            if hand & fits:
                return
