"""The melds on the table, and what may join them. `strict` means by the rules of Hand."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from ....engines.fifty_one import cards as named
from ....engines.fifty_one import melds
from .cards import WILD, Cards, adding, bit_at, count, faces, without

SET = 4  # in place of a suit


class Meld(NamedTuple):
    """A run from `low` to `high`, with a bit in `wild` for each joker's rank.

    A set has its rank in `low`, a bit in `high` for each suit, and 1 in `wild` for a joker.
    """

    suit: int
    low: int
    high: int
    wild: int = 0

    @property
    def length(self) -> int:
        return count(self.high) + self.wild if self.suit == SET else self.high - self.low + 1

    def lacking(self) -> int:
        """The faces that a set lacks."""
        return sum(bit_at(self.low, suit) for suit in faces(15 & ~self.high))

    def beyond(self, end: int, steps: int = 1) -> int:
        """The rank that is some steps past a run's low end (0) or high end (1). 0 if none is."""
        rank = self.high + steps if end else self.low - steps
        return rank if 1 <= rank <= 14 and self.length + steps <= 13 else 0

    def takes_joker(self, strict: bool) -> bool:
        if self.suit == SET:
            return self.length == 3 and not self.wild
        return self.length < 13 and count(self.wild) < (1 if strict else self.length // 2)

    def name_at(self, rank: int) -> str:
        return named.JOKER if self.wild >> rank & 1 else named.card_at(rank, named.SUITS[self.suit])


class Spot(NamedTuple):
    """A seat's hand and the table, at some point of its turn."""

    hand: Cards
    melds: tuple[Meld, ...]
    opened: bool
    needed: int  # for the next opening
    touched: int = 0  # a bit for each meld that this turn laid or changed
    actions: tuple[str, ...] = ()  # that led here


class Places(NamedTuple):
    fits: int  # the faces that can be laid, those in `ransoms` too
    near: int  # those that are one card short of a run
    ransoms: int  # those that win a joker


def meld_of(meld: melds.Meld) -> Meld:
    if not meld.suit:
        suits = sum(1 << named.SUITS.index(card[1]) for card in meld.cards if card != named.JOKER)
        return Meld(SET, meld.ranks[0], suits, meld.cards.count(named.JOKER))
    wild = sum(1 << rank for card, rank in zip(meld.cards, meld.ranks) if card == named.JOKER)
    return Meld(named.SUITS.index(meld.suit), meld.ranks[0], meld.ranks[-1], wild)


@lru_cache(maxsize=1024)
def spelled(meld: Meld) -> str:
    if meld.suit != SET:
        return " ".join(map(meld.name_at, range(meld.low, meld.high + 1)))
    naturals = [named.card_at(meld.low, named.SUITS[suit]) for suit in faces(meld.high)]
    return " ".join(naturals + [named.JOKER] * meld.wild)


@lru_cache(maxsize=1024)
def places(table: tuple[Meld, ...], strict: bool) -> Places:
    fits = near = ransoms = 0
    for meld in table:
        if meld.suit == SET:
            fits |= meld.lacking() if meld.length == 3 else 0
            ransoms |= meld.lacking() if meld.wild and (meld.length == 4 or not strict) else 0
            continue
        for end in (0, 1):
            fits |= bit_at(rank, meld.suit) if (rank := meld.beyond(end)) else 0
            near |= bit_at(rank, meld.suit) if (rank := meld.beyond(end, 2)) else 0
        for rank in faces(meld.wild):
            ransoms |= bit_at(rank, meld.suit)
    return Places(fits | ransoms, near, ransoms)


def old_fits(spot: Spot, strict: bool) -> int:
    """The faces that fit a meld which this turn has left alone."""
    old = tuple(meld for at, meld in enumerate(spot.melds) if not spot.touched >> at & 1)
    return places(old, strict).fits


def with_jokers_won(spot: Spot, owed: int, strict: bool) -> Spot:
    """After a swap with each meld that allows one. The card that is `owed` is not spent."""
    for number, meld in enumerate(spot.melds):
        if meld.wild and (swap := _swap(meld, without(spot.hand, owed)[0], strict)):
            paid, freed = swap
            names = " ".join(named.FACES[face] for face in faces(paid))
            spot = spot._replace(
                hand=adding(without(spot.hand, paid), WILD),
                melds=(*spot.melds[:number], freed, *spot.melds[number + 1 :]),
                touched=spot.touched | 1 << number,
                actions=(*spot.actions, f"swap {number} {names}"),
            )
    return spot


def _swap(meld: Meld, held: int, strict: bool) -> tuple[int, Meld] | None:
    if meld.suit != SET:
        for rank in faces(meld.wild):
            if paid := held & bit_at(rank, meld.suit):
                return paid, meld._replace(wild=meld.wild ^ 1 << rank)
        return None
    paid = meld.lacking() & held
    if not paid or (strict and paid != meld.lacking()):
        return None
    paid = paid if strict else paid & -paid
    return paid, Meld(SET, meld.low, meld.high | sum(1 << face // 13 for face in faces(paid)))
