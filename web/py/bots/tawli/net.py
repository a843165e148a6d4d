"""The two nets, for contact and for races, in whole numbers.

A layer is added up in one big integer with a 32-bit lane for each neuron, so one addition in
Python does the work of a whole row of weights.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from math import sqrt
from operator import mul, ne
from struct import Struct, unpack
from typing import NamedTuple

from ...engines.tawli.board import BAR, CHECKERS, HOME, OFF, Board
from ...resources import read_beside
from .features import CONTACT_FEATURES, RACE_FEATURES, features

PLACES = 2 * (BAR + 1)
UNITS = 5  # rows for a place: one each for its first four checkers, and one for all further ones
OUTPUTS = 5
NEURON_BITS, WEIGHT_BITS = 12, 10  # binary places of a neuron's value, and of a later weight
CONTACT, RACE = (CONTACT_FEATURES, 192, 32), (RACE_FEATURES, 96, 24)  # features, then two layers
LANE = 32


class Chances(NamedTuple):
    """For the side on roll. A win includes a mars, and a mars includes a triple."""

    win: float
    mars: float
    triple: float
    lost_mars: float
    lost_triple: float

    def flipped(self) -> Chances:
        return Chances(1 - self.win, self.lost_mars, self.lost_triple, self.mars, self.triple)

    def equity(self, for_a_triple: float) -> float:
        beyond = for_a_triple * (self.triple - self.lost_triple)
        return 2 * self.win - 1 + self.mars - self.lost_mars + beyond


class Layer:
    def __init__(self, weights: Iterable[int], inputs: int, width: int, bias_bits: int) -> None:
        """Takes a row of weights for each input, then the biases."""
        self._ones = sum(1 << LANE * lane for lane in range(width))
        self._lanes = Struct(f"<{width}I")
        # Half of a lane's range stands for zero, so no lane borrows from the next.
        zero = self._ones << LANE - 1
        *self.rows, bias = (
            int.from_bytes(self._lanes.pack(*(w + (1 << LANE - 1) for w in row)), "little") - zero
            for _, row in zip(range(inputs + 1), zip(*[iter(weights)] * width))
        )
        self.bias = (bias << bias_bits) + zero

    def total(self, neurons: Sequence[int]) -> int:
        return sum(map(mul, compress(self.rows, neurons), filter(None, neurons)), self.bias)

    def lanes(self, total: int) -> tuple[int, ...]:
        return self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))

    def rectified(self, total: int, shift: int = 0) -> tuple[int, ...]:
        """Lanes below zero become zero, and the others lose `shift` binary places."""
        positive = total >> LANE - 1 & self._ones
        return self.lanes(total >> shift & (positive << LANE - 1 - shift) - positive)


class Net:
    def __init__(
        self, weights: Iterable[int], told: int, first: int, second: int, outputs: int = OUTPUTS
    ) -> None:
        self._first = Layer(weights, PLACES * UNITS + told, first, 0)
        self._second = Layer(weights, first, second, NEURON_BITS)
        self._last = Layer(weights, second, outputs, NEURON_BITS)
        rows = self._first.rows
        self._told = rows[PLACES * UNITS :]
        self._places = [by_count(rows[at * UNITS :][:UNITS]) for at in range(PLACES)]
        self._known = (0,) * PLACES, self._first.bias

    def _checkers(self, counts: tuple[int, ...]) -> int:
        """One outcome of a roll is much like the last, so only the places that differ are added."""
        known, total = self._known
        for at in compress(range(PLACES), map(ne, known, counts)):
            total += self._places[at][counts[at]] - self._places[at][known[at]]
        self._known = counts, total
        return total

    def _outputs(self, total: int) -> Iterable[float]:
        """From the first layer's total."""
        neurons = self._first.rectified(total)
        neurons = self._second.rectified(self._second.total(neurons), WEIGHT_BITS)
        return map(squash, self._last.lanes(self._last.total(neurons)))

    def chances(self, board: Board, told: Sequence[int]) -> Chances:
        total = sum(map(mul, self._told, told), self._checkers(board.mine + board.theirs))
        win, mars, triple, lost, lost_triple = self._outputs(total)
        if board.theirs[OFF]:
            mars = triple = 0.0
        if board.mine[OFF]:
            lost = lost_triple = 0.0
        return Chances(win, mars, triple, lost, lost_triple)


def by_count(units: Sequence[int]) -> list[int]:
    sums = [0]
    for count in range(CHECKERS):
        sums.append(sums[-1] + units[min(count, UNITS - 1)])
    return sums


def squash(lane: int) -> float:
    """Close to a sigmoid, with no `exp`: that may differ between Pythons."""
    x = (lane - (1 << LANE - 1)) / (1 << NEURON_BITS + WEIGHT_BITS)
    x += x * x * x / 6
    return 0.5 + 0.5 * x / sqrt(1 + x * x)


def unpacked(file: bytes) -> Iterator[int]:
    data = zlib.decompress(file)
    return iter(unpack(f"<{len(data) // 2}h", data))


@cache
def _nets() -> tuple[Net, Net]:
    weights = unpacked(read_beside(__file__, "weights.bin"))
    return Net(weights, *CONTACT), Net(weights, *RACE)


def chances(board: Board) -> Chances:
    """For the side on roll, before it rolls."""
    if board.theirs[OFF] == CHECKERS:
        mars = not board.mine[OFF]
        return Chances(0.0, 0.0, 0.0, float(mars), float(mars and any(board.mine[BAR - HOME :])))
    told = features(board)
    return _nets()[len(told) == RACE_FEATURES].chances(board, told)
