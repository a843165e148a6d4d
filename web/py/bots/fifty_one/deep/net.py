"""The two nets, in whole numbers. A layer is one big integer, with a lane for each neuron."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, compress
from operator import mul
from struct import Struct, unpack

from ....resources import read_beside
from .inputs import FIRST, FIRST_SCALE, INPUTS, RAMPS, SCALE, SECOND, UNITS

Rows = dict[str, list[list[int]]]  # by input, copy and level
MOST_LEVELS = 128  # an input's last row is repeated up to here
SLOPE = 64  # stands for 1


class Lanes:
    def __init__(self, count: int, code: str) -> None:
        self._format = Struct(f"<{count}{code}")
        self._top = 8 * self._format.size // count - 1
        self._ones = sum(1 << (self._top + 1) * lane for lane in range(count))
        self._zero = self._ones << self._top

    def packed(self, weights: Sequence[int]) -> int:
        return (int.from_bytes(self._format.pack(*weights), "little") ^ self._zero) - self._zero

    def rectified(self, total: int) -> tuple[int, ...]:
        total += self._zero
        signs = total & self._zero
        positive = total & signs - (signs >> self._top)
        return self._format.unpack(positive.to_bytes(self._format.size, "little"))


NARROW, WIDE = Lanes(FIRST, "h"), Lanes(SECOND, "i")


def by_input(steps: Sequence[int]) -> Rows:
    """`steps` has each level's row less that of the level before."""
    rows: Rows = {}
    at = 0
    for name, (levels, copies) in INPUTS.items():
        rows[name] = []
        for _ in range(copies):
            sums = list(accumulate(steps[at : at + levels]))
            rows[name].append(sums + sums[-1:] * (MOST_LEVELS - levels))
            at += levels
    return rows


class Net:
    def __init__(self, name: str) -> None:
        data = zlib.decompress(read_beside(__file__, f"{name}.bin"))
        weights = unpack(f"<{len(data) // 2}h", data)
        first = FIRST * sum(levels * copies for levels, copies in INPUTS.values())
        last, biases = first + (FIRST + 1) * SECOND, len(weights) - 1 - RAMPS
        self.unit = UNITS[name]
        self.rows = by_input(
            [NARROW.packed(weights[at : at + FIRST]) for at in range(0, first, FIRST)]
        )
        self.second = [WIDE.packed(weights[at : at + SECOND]) for at in range(first, last, SECOND)]
        self.last = [weights[at:biases:SECOND] for at in range(last, last + SECOND)]
        self.biases = weights[biases:]


@cache
def net_for(strict: bool) -> Net:
    return Net("hand" if strict else "standard")


class Valuer:
    """A net's outputs as one worth, in points. `slopes` weigh the margin, then each ramp."""

    def __init__(self, net: Net, slopes: Sequence[int] = (SLOPE,)) -> None:
        self.rows, self.unit, self._slopes = net.rows, net.unit, slopes
        self.calls = 0
        self._second, self._second_bias = net.second[:-1], net.second[-1] * FIRST_SCALE
        self._last = [sum(map(mul, outputs, slopes)) for outputs in net.last]
        self._bias = sum(map(mul, net.biases, slopes)) * FIRST_SCALE * SCALE
        self._point = FIRST_SCALE * SCALE * SCALE * SLOPE / net.unit

    def __call__(self, total: int) -> float:
        """`total` is the sum of the inputs' rows."""
        self.calls += 1
        first = NARROW.rectified(total)
        products = map(mul, compress(self._second, first), filter(None, first))
        second = WIDE.rectified(sum(products, self._second_bias))
        return sum(map(mul, second, self._last), self._bias) / self._point

    def of_margin(self, points: float) -> float:
        """The worth of a round that has ended."""
        worth = self._slopes[0] * points
        for ramp, slope in enumerate(self._slopes[1:], -(RAMPS // 2)):
            worth += slope * max(-self.unit / 2, min(self.unit / 2, points - ramp * self.unit))
        return worth / SLOPE
