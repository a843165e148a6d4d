"""Plain facts about a card, which reasons and hints both rest on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...bots.fifty_one.pieces import wanted
from ...bots.fifty_one.reading import PARTNERS, Reading
from ...engines.fifty_one.cards import JOKER, ORDER, without
from ...engines.fifty_one.melds import HIGH, LOW, Meld, Melding
from ...engines.fifty_one.solver import laydowns, possible_melds

NEARLY_OUT = 3  # cards


class Pair(NamedTuple):
    outs: int  # unseen cards that complete it, jokers apart
    other: str


def meld_with(card: str, hand: Sequence[str], melding: Melding) -> list[str]:
    """The cards of a meld that this card of the hand is in, or none."""
    melds = [meld.cards for meld in possible_melds(hand, melding) if card in meld.cards]
    return list(min(melds, key=lambda cards: (cards.count(JOKER), -len(cards)), default=()))


def meld_needing(card: str, hand: Sequence[str], melding: Melding) -> list[str]:
    """The same, but only if fewer of the hand's cards would be in melds without it."""
    laid, best = max(laydowns(hand, melding).items())
    if laid <= max(laydowns(without(hand, [card]), melding)):
        return []
    return next(list(meld.cards) for meld in best.melds if card in meld.cards)


def meld_taking(card: str, table: Sequence[Meld], melding: Melding) -> list[str]:
    """The cards of a meld on the table that this card joins, or none."""
    fitted = (it for it in table if melding.additions(it, card) or (card,) in melding.ransoms(it))
    return next((list(meld.cards) for meld in fitted), [])


def link_to_table(card: str, table: Sequence[Meld], reading: Reading) -> tuple[str, Meld] | None:
    """A run on the table that this card is one short of, and the unseen card between them."""
    melding = reading.melding
    for meld in table:
        for end in (HIGH, LOW) if meld.suit and not melding.additions(meld, card) else ():
            [link] = wanted(meld, end)
            longer = melding.additions(meld, link).get(end)
            if longer and reading.unseen[link] and end in melding.additions(longer, card):
                return link, meld
    return None


def best_pair(card: str, hand: Sequence[str], reading: Reading) -> Pair | None:
    """The card of the hand with which this one is likeliest to become a meld."""
    thirds: dict[str, set[str]] = {}
    for pair in PARTNERS.get(card, ()):
        for other, third in (pair, pair[::-1]):
            if other in hand:
                thirds.setdefault(other, set()).add(third)
    others = sorted(thirds, key=ORDER.__getitem__)
    pairs = (Pair(sum(reading.unseen[it] for it in thirds[other]), other) for other in others)
    return max(pairs, default=None)


def nearly_out(reading: Reading) -> int | None:
    """The opponent who holds fewest cards, if they are few."""
    held = reading.seen["held"]
    seat = min(reading.opponents, key=held.__getitem__)
    return seat if held[seat] <= NEARLY_OUT else None
