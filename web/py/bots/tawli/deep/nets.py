"""Two nets that give chances, and two tiny ones that pick the outcomes worth showing to them.

Of each pair one is for contact and one for races. A first layer is the sum of a part for each side,
and the parts are remembered.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice
from operator import getitem, mul
from struct import pack

from ....engines.tawli.board import BAR, CHECKERS, OFF, Board
from ....resources import read_beside
from .. import net
from ..net import (
    NEURON_BITS,
    OUTPUTS,
    PLACES,
    UNITS,
    WEIGHT_BITS,
    Chances,
    Layer,
    by_count,
    squash,
    unpacked,
)
from . import features
from .features import PROSPECTS, RACING, SHAPE, STANDING
from .moves import REMEMBERED, Outcomes, rear, struck

# Each is for contact, then for a race.
TOLD = 2 * (SHAPE + STANDING + PROSPECTS), 2 * RACING
WIDTHS = (256, 48, 32, OUTPUTS), (128, 32, OUTPUTS)
FILTER_WIDTHS = 128, 64

TOLD_BITS = 14  # binary places of a feature's weight. A checker's has WEIGHT_BITS
FILTER_UNIT = 128
FILTER_LANE = 16
FILTER_RANGE = (1 << FILTER_LANE) - 1
ON_ROLL, WAITING = 0, 1


def is_race(mine: bytes, theirs: bytes) -> bool:
    return rear(mine) + rear(theirs) < BAR


class Checkers:
    """What a side's checkers add to a first layer."""

    def __init__(self, rows: Sequence[int]) -> None:
        places = [by_count(rows[at * UNITS :][:UNITS]) for at in range(PLACES)]
        self._places = places[: BAR + 1], places[BAR + 1 :]

    def total(self, role: int, side: bytes) -> int:
        total: int = sum(filter(None, map(getitem, self._places[role], side)))
        return total


class Net:
    def __init__(self, weights: Iterator[int], race: bool) -> None:
        widths, finer = WIDTHS[race], TOLD_BITS - WEIGHT_BITS
        self._first = Layer(weights, PLACES * UNITS + TOLD[race], widths[0], finer)
        *self._middle, self._last = (
            Layer(weights, inputs, width, NEURON_BITS) for inputs, width in zip(widths, widths[1:])
        )
        self.checkers = Checkers([row << finer for row in self._first.rows[: PLACES * UNITS]])
        self.told = self._first.rows[PLACES * UNITS :]

    def chances(self, total: int, mine: bytes, theirs: bytes) -> Chances:
        neurons = self._first.rectified(total + self._first.bias, TOLD_BITS - NEURON_BITS)
        for layer in self._middle:
            neurons = layer.rectified(layer.total(neurons), WEIGHT_BITS)
        win, mars, triple, lost, lost_triple = map(
            squash, self._last.lanes(self._last.total(neurons))
        )
        return Chances(
            win,
            *((0.0, 0.0) if theirs[OFF] else (mars, triple)),
            *((0.0, 0.0) if mine[OFF] else (lost, lost_triple)),
        )


class Filter:
    """One layer over the checkers alone, whose neurons count for or against with no more weights.

    A number's lanes add up to its remainder by a full lane, and a lane with its bits turned over
    counts against. So a value costs seven operations.
    """

    def __init__(self, weights: Iterator[int], width: int) -> None:
        def row() -> int:
            lanes = int.from_bytes(pack(f"<{width}h", *islice(weights, width)), "little")
            return (lanes ^ self._signs) - self._signs

        self._signs = sum(1 << FILTER_LANE * lane for lane in range(width)) << FILTER_LANE - 1
        checkers = Checkers([row() for _ in range(PLACES * UNITS)])
        bias = row() + self._signs
        self._against = row() * FILTER_RANGE
        self._mover = lru_cache(REMEMBERED)(lambda side: checkers.total(WAITING, side))
        self._other = lru_cache(REMEMBERED)(
            lambda side, hits: checkers.total(ON_ROLL, struck(side, hits)) + bias
        )

    def ranked(self, found: Outcomes, theirs: bytes) -> list[tuple[int, bytes, int]]:
        """The best first, each after its value. Only the differences of values mean anything."""
        mover, other, signs, against = self._mover, self._other, self._signs, self._against
        valued, middle = [], None
        for side, hits in found:
            total = mover(side) + other(theirs, hits)
            positive = total & signs
            value = (total & positive - (positive >> FILTER_LANE - 1) ^ against) % FILTER_RANGE
            if middle is None:
                middle = FILTER_RANGE // 2 - value
            valued.append(((value + middle) % FILTER_RANGE, side, hits))
        valued.sort(reverse=True)
        return valued


@cache
def loaded() -> tuple[list[Net], list[Filter]]:
    weights = unpacked(read_beside(__file__, "weights.bin"))
    nets = [Net(weights, race) for race in (False, True)]
    return nets, [Filter(weights, width) for width in FILTER_WIDTHS]


def _weighed(rows: Sequence[int], told: Sequence[int], total: int) -> int:
    return sum(filter(None, map(mul, rows, told)), total)


@lru_cache(maxsize=REMEMBERED // 4)
def _alone(role: int, side: bytes, race: bool) -> int:
    judge = loaded()[0][race]
    first = role * (RACING if race else SHAPE + STANDING)
    told = features.racing(side) if race else features.shape(side)
    return _weighed(judge.told[first:], told, judge.checkers.total(role, side))


@lru_cache(maxsize=REMEMBERED // 4)
def _facing(role: int, side: bytes, their_rear: int, barred: int) -> int:
    rows = loaded()[0][False].told[role * (SHAPE + STANDING) + SHAPE :]
    return _weighed(rows, features.standing(side, their_rear, barred), _alone(role, side, False))


def chances(mine: bytes, theirs: bytes) -> Chances:
    """For the side on roll, before it rolls."""
    if theirs[OFF] == CHECKERS:
        return net.chances(Board(tuple(mine), tuple(theirs)))
    my_rear, their_rear = rear(mine), rear(theirs)
    race = my_rear + their_rear < BAR
    judge = loaded()[0][race]
    if race:
        total = _alone(ON_ROLL, mine, race) + _alone(WAITING, theirs, race)
    else:
        total = _weighed(
            judge.told[-2 * PROSPECTS :],
            features.prospects(mine, theirs) + features.prospects(theirs, mine),
            _facing(ON_ROLL, mine, their_rear, theirs[BAR])
            + _facing(WAITING, theirs, my_rear, mine[BAR]),
        )
    return judge.chances(total, mine, theirs)
