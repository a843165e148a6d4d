"""Cards as bits. A face is its place in `FACES`, and a mask has a bit for each of some faces."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from ....engines.fifty_one import cards as named
from ..reading import PARTNERS

Cards = tuple[int, int]  # masks of the faces that are there at least once, and twice

JOKER = named.ORDER[named.JOKER]
WILD = 1 << JOKER
ACES = sum(1 << 13 * suit for suit in range(4))
NO_CARDS, BOTH_PACKS = (0, 0), (2 * WILD - 1, 2 * WILD - 1)
COST = [named.COST[name] for name in named.FACES]
# The pairs that make a meld of three with each face.
PAIRS = [
    [(named.ORDER[a], named.ORDER[b]) for a, b in PARTNERS.get(name, ())] for name in named.FACES
]
SAME_RANK = [ACES << face % 13 & ~(1 << face) for face in range(JOKER)] + [0]
LINKED = [sum({1 << other for pair in pairs for other in pair}) for pairs in PAIRS]

# PyPy 3.9 has no `bit_count`.
count: Callable[[int], int] = getattr(int, "bit_count", lambda mask: bin(mask).count("1"))


def bit_at(rank: int, suit: int) -> int:
    return 1 << 13 * suit + (rank - 1) % 13


@lru_cache(maxsize=4096)
def faces(mask: int) -> tuple[int, ...]:
    found = []
    while mask:
        found.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(found)


def listed(cards: Cards) -> tuple[int, ...]:
    return faces(cards[0]) + faces(cards[1])


def size(cards: Cards) -> int:
    return count(cards[0]) + count(cards[1])


def copies(cards: Cards, mask: int) -> int:
    return count(cards[0] & mask) + count(cards[1] & mask)


def cost(cards: Cards) -> int:
    return sum(map(COST.__getitem__, listed(cards)))


def adding(cards: Cards, mask: int) -> Cards:
    return cards[0] | mask, cards[1] | cards[0] & mask


def without(cards: Cards, mask: int) -> Cards:
    return cards[0] & ~(mask & ~cards[1]), cards[1] & ~mask


def plus(cards: Cards, more: Cards) -> Cards:
    return adding(adding(cards, more[0]), more[1])


def minus(cards: Cards, less: Cards) -> Cards:
    return without(without(cards, less[0]), less[1])


def common(cards: Cards, others: Cards) -> Cards:
    return cards[0] & others[0], cards[1] & others[1]


def cards_named(names: Iterable[str]) -> Cards:
    cards = NO_CARDS
    for name in names:
        cards = adding(cards, 1 << named.ORDER[name])
    return cards


def thirds(face: int, held: int) -> int:
    """The faces that make a meld with this one and one that is held."""
    return _thirds(face, held & LINKED[face])


@cache
def _thirds(face: int, held: int) -> int:
    found = 0
    for a, b in PAIRS[face]:
        found |= (held >> a & 1) << b | (held >> b & 1) << a
    return found
