"""What makes a meld, what it is worth, and what may join it. Needs nothing but card names."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import ClassVar, NamedTuple

from ..core import IllegalAction
from .cards import HIGH_ACE, JOKER, LOW_ACE, RANK, RANKS, SUITS, card_at

OPENING = 51
LOW, HIGH = "low", "high"
KONKANS = ((10, 4), (11, 3))  # the lengths of the run and of the set


class Meld(NamedTuple):
    cards: tuple[str, ...]  # a run reads upward
    ranks: tuple[int, ...]  # of each card, or of the one that a joker stands for
    suit: str  # "" for a set

    def missing(self) -> list[str]:
        """The cards that a set lacks."""
        whole = (card_at(self.ranks[0], suit) for suit in SUITS)
        return [card for card in whole if card not in self.cards]

    def stands_for(self) -> list[list[str]]:
        """For each joker in turn, the cards that it may be."""
        return [
            [card_at(rank, self.suit)] if self.suit else self.missing()
            for card, rank in zip(self.cards, self.ranks)
            if card == JOKER
        ]

    def swapped(self, cards: Sequence[str]) -> Meld:
        """With these cards in the place of the joker that they free."""
        places = [place for place, card in enumerate(self.cards) if card == JOKER]
        at = next(place for place, may in zip(places, self.stands_for()) if cards[0] in may)
        return _shaped((*self.cards[:at], *cards, *self.cards[at + 1 :]))


def is_konkan(melds: Sequence[Meld]) -> bool:
    shape = sorted((not meld.suit, len(meld.cards)) for meld in melds)
    return any(shape == [(False, run), (True, kind)] for run, kind in KONKANS)


class Melding:
    def __init__(self, needed: int = OPENING) -> None:
        self.needed = needed  # the least that an opening is worth

    # The rules that a variant may replace.

    needs_run: ClassVar[bool] = False  # whether an opening must hold one
    has_konkan: ClassVar[bool] = False

    def worth(self, rank: int, in_run: bool) -> int:
        if rank in (LOW_ACE, HIGH_ACE):
            return 1 if in_run and rank == LOW_ACE else 11
        return min(rank, 10)

    def most_jokers(self, size: int) -> int:
        return (size - 1) // 2

    def ransoms(self, meld: Meld) -> list[tuple[str, ...]]:
        """Each group of cards that frees a joker from this meld."""
        return [(card,) for cards in meld.stands_for() for card in cards]

    def opens(self, value: int, laid: int) -> bool:
        """Whether a first lay-down of this value and this many cards is enough."""
        return value >= self.needed

    def check_opening(self, melds: Sequence[Meld]) -> None:
        """Raises IllegalAction, saying why, unless a seat may open with these."""
        value = sum(map(self.value, melds))
        if not self.opens(value, sum(len(meld.cards) for meld in melds)):
            raise IllegalAction("below_opening", value=value, needed=self.needed)
        if self.needs_run and not any(meld.suit for meld in melds):
            raise IllegalAction("no_run")

    # What follows from them.

    def needing(self, value: int) -> Melding:
        """The same rules, with another least opening."""
        return self if value == self.needed else _melding(self, value)

    def opens_with(self, melds: Sequence[Meld]) -> bool:
        try:
            self.check_opening(melds)
        except IllegalAction:
            return False
        return True

    def read(self, cards: Sequence[str]) -> Meld:
        """Raises IllegalAction, saying why, unless the cards make a meld in this order.

        A run may read up or down. Without a joker, it may come in any order.
        """
        if len(cards) < 3:
            raise IllegalAction("too_short", cards=" ".join(cards))
        if cards.count(JOKER) > self.most_jokers(len(cards)):
            raise IllegalAction("too_many_jokers", cards=" ".join(cards))
        return _shaped(tuple(cards))

    def judge(self, cards: Sequence[str]) -> Meld | None:
        try:
            return self.read(cards)
        except IllegalAction:
            return None

    def value(self, meld: Meld) -> int:
        return sum(self.worth(rank, bool(meld.suit)) for rank in meld.ranks)

    def additions(self, meld: Meld, card: str) -> dict[str, Meld]:
        """The ends that take this card, each with the longer meld. A set has only HIGH."""
        cards, ranks, suit = meld
        if card == JOKER and cards.count(JOKER) >= self.most_jokers(len(cards) + 1):
            return {}
        if not suit:
            fits = len(cards) < len(SUITS) and (card == JOKER or card in meld.missing())
            return {HIGH: Meld((*cards, card), (*ranks, ranks[0]), suit)} if fits else {}
        ends, above, below = {}, ranks[-1] + 1, ranks[0] - 1
        if len(cards) < len(RANKS):
            if above <= HIGH_ACE and card in (JOKER, card_at(above, suit)):
                ends[HIGH] = Meld((*cards, card), (*ranks, above), suit)
            if below >= LOW_ACE and card in (JOKER, card_at(below, suit)):
                ends[LOW] = Meld((card, *cards), (below, *ranks), suit)
        return ends


@cache
def _melding(like: Melding, needed: int) -> Melding:
    """One object for each, since the bot's caches are keyed by it."""
    return type(like)(needed)


@lru_cache(maxsize=4096)
def _shaped(cards: tuple[str, ...]) -> Meld:
    naturals = [card for card in cards if card != JOKER]
    rank, suit, text = RANK[naturals[0]], naturals[0][1], " ".join(cards)
    if all(RANK[card] == rank for card in naturals):
        if len(set(naturals)) < len(naturals):
            raise IllegalAction("suit_twice", cards=text)
        if len(cards) > len(SUITS):
            raise IllegalAction("set_too_long", cards=text)
        return Meld(cards, (rank,) * len(cards), "")
    if any(card[1] != suit for card in naturals):
        raise IllegalAction("not_a_meld", cards=text)
    orders = [cards, cards[::-1]]
    if JOKER not in cards:
        upward = tuple(sorted(cards, key=RANK.__getitem__))
        orders += [upward, (*upward[1:], upward[0])]
    corner = False
    for order in orders:
        low = next(RANK[c] - at for at, c in enumerate(order) if c != JOKER and RANK[c] != LOW_ACE)
        ranks = tuple(range(low, low + len(order)))
        if all(card in (JOKER, card_at(each, suit)) for card, each in zip(order, ranks)):
            if low >= LOW_ACE and ranks[-1] <= HIGH_ACE and len(order) <= len(RANKS):
                return Meld(order, ranks, suit)
            corner = True
    raise IllegalAction("round_the_corner" if corner else "not_a_run", cards=text)
