"""Hash chains: values that a device is bound to from the start, and that nobody else can foresee.

Value `n - 1` is the SHA-256 of value `n`. Value 0, the chain's end, is sent first.
"""

from __future__ import annotations

from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from ..match.record import LONGEST_LOG

SIZE = 32  # bytes
STRIDE = 256  # a value this far ahead is kept, so that a move need not walk the whole chain
LENGTH = 16_384
assert LENGTH > LONGEST_LOG // 2 + 1  # an action stands between any two draws


class Revealed(NamedTuple):
    """The latest value of a chain that was sent. All earlier ones follow from it."""

    number: int
    value: bytes

    def values(self) -> list[bytes]:
        """From the chain's end to this one."""
        found = [self.value]
        for _ in range(self.number):
            found.append(sha256(found[-1]).digest())
        return found[::-1]

    @property
    def end(self) -> bytes:
        return self.values()[0]


def reveal(secret: bytes, number: int) -> Revealed:
    stop = min(LENGTH, (number // STRIDE + 1) * STRIDE)
    return Revealed(number, _hashed(_value(secret, stop), stop - number))


@lru_cache(maxsize=4)
def _value(secret: bytes, number: int) -> bytes:
    return _hashed(b"chain" + secret, 1 + LENGTH - number)


def _hashed(value: bytes, times: int) -> bytes:
    for _ in range(times):
        value = sha256(value).digest()
    return value
