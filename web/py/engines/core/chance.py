"""Dice and shuffles that anyone can check: SHA-256 in counter mode.

Block `i` is `SHA-256(UTF-8("<seed>:<key>:<i>"))`, read as eight big-endian 32-bit words.
`random` is not used, since its sequence may change between Python versions.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from hashlib import sha256
from struct import unpack
from typing import TypeVar

T = TypeVar("T")
WORDS = 1 << 32


class Chance:
    def __init__(self, seed: str, key: int | str = 0) -> None:
        self._prefix = f"{seed}:{key}:".encode("utf-8", "surrogatepass")
        self._block = 0
        self._words: list[int] = []

    def _word(self) -> int:
        if not self._words:
            digest = sha256(self._prefix + b"%d" % self._block).digest()
            self._words = list(unpack(">8I", digest)[::-1])
            self._block += 1
        return self._words.pop()

    def below(self, bound: int) -> int:
        """An integer from 0 to `bound - 1`. Words that would bias it are skipped."""
        fair = WORDS - WORDS % bound
        while (word := self._word()) >= fair:
            pass
        return word % bound

    def fraction(self) -> float:
        """From 0 up to, but never, 1."""
        return self._word() / WORDS

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Fisher-Yates, from the last place down."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
