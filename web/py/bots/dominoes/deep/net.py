"""How good each lay looks to the seat that holds it, which sees no other hand.

The net has one hidden layer. Each input picks a row of weights, and a row is one big integer with
a 16-bit lane for each neuron. Half of the neurons count for the lay and half against it.
`datagen/dominoes/self_play/net.h` must pick the same rows.
"""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from ....resources import read_beside
from ..bits import HALF, LOW_HALF, PIPS, TILES, count, pips, sums
from ..ends import Ends, Lay
from .round import NUMBERS, Round

WIDTH, LANE = 32, 16
ZERO_BYTE = 128  # a weight is stored as a byte
MERIT_UNIT = 2048  # a merit of this much is worth one `Stake.swing`

_SIZES = {
    "stake": 20,  # how near each side is to the target, and whether blocks come early
    "held": 80,  # how many tiles this seat and the next hold
    "others": 36,  # how many more or fewer the other two hold
    "bank": 15,
    "tile": 49,  # the number covered and the number shown
    "shape": 32,  # the different numbers, and the doubles, that stay in the hand
    "margin": 15,  # the pips that stay, against the rivals' likely pips
    "fits": 325,  # the kind of lay, and how many own and unseen tiles fit after it
    "replies": 49,  # unseen tiles that fit: those that this hand could follow, and the rest
    # The next two come three times: for the number covered, the one shown, and any other open.
    "suits": 3 * 105,  # own and unseen tiles of the number, and where its double is
    "marks": 3 * 256,  # what each seat last did about it
    "points": 8,  # scored at once, in Aznif
    "threats": 48,  # each score that is on afterwards, and who may hold its tiles
}
(
    (STAKE, HELD, OTHERS, BANK, TILE, SHAPE, MARGIN, FITS, REPLIES, SUITS, MARKS, POINTS, THREATS),
    ROWS,
) = accumulate([0, *_SIZES.values()][:-1]), sum(_SIZES.values())

_FULL = (1 << LANE) - 1
_ONES = sum(1 << LANE * lane for lane in range(WIDTH))
_TOPS = _ONES << LANE - 1  # stands for zero, so that no lane borrows from the next
_AGAINST = _ONES * _FULL >> LANE * WIDTH // 2 << LANE * WIDTH // 2

_DOUBLES = sum(1 << at for at, (high, low) in enumerate(TILES) if high == low)
_SUITS_OF = [sum(1 << at for at, tile in enumerate(TILES) if {*tile} & {*of}) for of in NUMBERS]
# A tally has four bits for each number: how many tiles have it, and 8 more for its double.
_TALLIES = [9 << 4 * high if high == low else 1 << 4 * high | 1 << 4 * low for high, low in TILES]
_LOW_TALLY, _HIGH_TALLY = sums(_TALLIES[:HALF]), sums(_TALLIES[HALF:])
_SUIT_ROW = [
    21 * min(own & 7, 4) + 3 * min(unseen & 7, 6) + (own >> 3 or 2 * (unseen >> 3))
    for own in range(16)
    for unseen in range(16)
]
# Tables in place of `min` and `if`, which cost a call in CPython and a new trace in PyPy.
_TO_1, _TO_3, _TO_4, _TO_6, _TO_8, _TO_10, _TO_12 = (
    [min(value, most) for value in range(len(TILES))] for most in (1, 3, 4, 6, 8, 10, 12)
)
_WITHIN_2, _WITHIN_7 = (
    [max(-most, min(value, most)) + most for value in (*range(99), *range(-99, 0))]
    for most in (2, 7)
)
# By whether the tile is a double, shows a number that is open already, leaves the covered one open.
PLAIN, DOUBLE, REPEATING, KEEPING, OPENING = range(5)
_KINDS = [[[PLAIN, KEEPING], [REPEATING] * 2], [[DOUBLE] * 2] * 2]


def _tally(tiles: int) -> int:
    return _LOW_TALLY[tiles & LOW_HALF] + _HIGH_TALLY[tiles >> HALF]


def _numbers_in(tally: int) -> int:
    """As bits: gathers the lowest bit of every four."""
    bits = (tally | tally >> 1 | tally >> 2) & 0x1111111
    bits = (bits | bits >> 3) & 0x3030303
    bits = (bits | bits >> 6) & 0x7000F
    return (bits | bits >> 12) & 0x7F


def _suit(ours: int, theirs: int, number: int) -> int:
    return _SUIT_ROW[(ours >> 4 * number & 15) << 4 | theirs >> 4 * number & 15]


@cache
def _turned_marks(seats: int) -> list[list[int]]:
    """For each seat, a number's marks with that seat's own first."""
    size = 1 << 2 * seats
    return [
        [(marks + marks * size >> 2 * seat) % size for marks in range(size)]
        for seat in range(seats)
    ]


def weights(name: str) -> bytes:
    return zlib.decompress(read_beside(__file__, f"{name}.bin"))


@cache
def _rows(name: str) -> list[int]:
    lanes, size, zero = bytearray(2 * ROWS * WIDTH), 2 * WIDTH, ZERO_BYTE * _ONES
    lanes[::2] = weights(name)
    starts = range(0, len(lanes), size)
    return [int.from_bytes(lanes[at : at + size], "little") - zero for at in starts]


class Net:
    def __init__(self, variant: str, stakes: Sequence[int], early_block: bool) -> None:
        """`stakes` has each seat's `Stake.kind`."""
        self._seats, self._partners = len(stakes), variant.endswith("partners")
        self._rows = _rows(f"{variant}_{self._seats}")
        self._first = [_TOPS + self._rows[STAKE + 2 * kind + early_block] for kind in stakes]
        self._turned = _turned_marks(self._seats)
        self.work = 0  # lays rated

    def merits(self, now: Round, hand: int, lays: Sequence[Lay]) -> list[int]:
        """Only their differences mean anything."""
        self.work += len(lays)
        rows, marks, turned, found = self._rows, now.marks, self._turned[now.seat], []
        unseen, open_now = now.off_line - hand, now.ends.numbers
        shared, rivals = self._by_sizes(now)
        rivals_pips, theirs = rivals * pips(unseen) // count(unseen), _tally(unseen)
        for tile, covered, after in lays:
            shown, rest = PIPS[tile] - covered, hand - (1 << tile)
            ours = _tally(rest)
            numbers, replies = _numbers_in(ours), after.fits & unseen
            answers, follow_ups = count(replies), _TO_4[count(after.fits & rest)]
            followed = count(replies & _SUITS_OF[numbers & ~after.numbers])
            repeats, stays = open_now >> shown & 1, after.numbers >> covered & 1
            kind = _KINDS[_DOUBLES >> tile & 1][repeats][stays] if open_now else OPENING
            total = (
                shared
                + rows[TILE + 7 * covered + shown]
                + rows[SHAPE + 4 * count(numbers) + _TO_3[count(rest & _DOUBLES)]]
                + rows[MARGIN + _WITHIN_7[rivals_pips - pips(rest) >> 2]]
                + rows[FITS + 65 * kind + 13 * follow_ups + _TO_12[answers]]
                + rows[REPLIES + 7 * _TO_6[followed] + _TO_6[answers - followed]]
                + rows[SUITS + _suit(ours, theirs, covered)]
                + rows[MARKS + turned[marks[covered]]]
                + rows[SUITS + 105 + _suit(ours, theirs, shown)]
                + rows[MARKS + 256 + turned[marks[shown]]]
            )
            for other in NUMBERS[after.numbers & ~(1 << shown)]:
                total += rows[SUITS + 210 + _suit(ours, theirs, other)]
                total += rows[MARKS + 512 + turned[marks[other]]]
            if after.scoring or after.points:
                total += self._by_scores(after, rest, unseen)
            tops = total & _TOPS
            # Modulo a full lane, a number is the sum of its lanes, and a flipped lane is negated.
            merit = (total & tops - (tops >> LANE - 1) ^ _AGAINST) % _FULL
            found.append((merit + _FULL // 2) % _FULL)
        return found

    def _by_sizes(self, now: Round) -> tuple[int, int]:
        """The rows that a turn's lays share, and the tiles that a block is counted against."""
        rows, seats, seat, held = self._rows, self._seats, now.seat, now.held
        own = held[seat]
        rivals = following = held[seat + 1 - seats]
        across = last = 5
        if seats > 2:
            third = held[seat + 2 - seats]
            across = _WITHIN_2[third - own]
            if seats > 3:
                last = _WITHIN_2[held[seat - 1] - own]
            if self._partners:
                rivals = max(following + held[seat - 1] - third, 0)
            else:
                rivals = min(following, third, held[seat - 1])
        total = self._first[seat] + rows[HELD + 10 * _TO_8[own] + _TO_10[following] - 11]
        return total + rows[OTHERS + 6 * across + last] + rows[BANK + now.banked], rivals

    def _by_scores(self, after: Ends, rest: int, unseen: int) -> int:
        rows = self._rows
        total = rows[POINTS + _TO_8[after.points // 5] - 1] if after.points else 0
        for points, tiles in after.scoring:
            holders = 2 * _TO_3[count(tiles & unseen)] + _TO_1[count(tiles & rest)]
            total += rows[THREATS + 8 * (_TO_6[points // 5] - 1) + holders]
        return total
