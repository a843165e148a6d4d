"""What a seat can tell from the table: which cards may come, and what the others are after."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ...engines.core import View
from ...engines.fifty_one import melding_in, teams_in
from ...engines.fifty_one.cards import COST, FACES, JOKER, SUITS, card_at, without
from ...engines.fifty_one.melds import HIGH, LOW, Meld
from ...engines.fifty_one.state import Seen
from .pieces import wanted


def _partners(card: str) -> list[tuple[str, ...]]:
    sets = combinations([card[0] + suit for suit in SUITS if suit != card[1]], 2)
    runs = ([card_at(low + step, card[1]) for step in range(3)] for low in range(1, 13))
    return [*sets, *(without(run, [card]) for run in runs if card in run)]


# The pairs that make a meld of three with each card.
PARTNERS = {card: _partners(card) for card in FACES[:-1]}
SHUNNED = 0.5  # how the odds of holding a card fall when a seat threw one that goes with it


class Reading:
    def __init__(self, view: View[Seen]) -> None:
        assert view.seat is not None
        seen = view.table
        self.seen, self.melding = seen, melding_in(view)
        self.table = tuple(self.melding.read(meld["cards"]) for meld in seen["melds"])
        self.others = [(view.seat + step) % view.seats for step in range(1, view.seats)]
        teams = teams_in(view)
        self.opponents = [seat for seat in self.others if teams[seat] != teams[view.seat]]
        self.kept: dict[int, list[str]] = {seat: [] for seat in self.others}
        self.thrown: list[str] = []  # by the next seat, which alone may take our discard
        for event in seen["events"]:
            if event["seat"] in self.kept:
                self._note(event["seat"], event["action"], event["card"])
        self.unseen = dict.fromkeys(FACES, 2)
        laid = (meld.cards for meld in self.table)
        for cards in (seen["hand"], seen["discards"], *laid, *self.kept.values()):
            for card in cards:
                self.unseen[card] = max(0, self.unseen[card] - 1)
        self.pool = max(1, sum(self.unseen.values()))

    def _note(self, seat: int, action: str, taken: str) -> None:
        kept = self.kept[seat]
        for word in action.replace(",", "").split():
            if word in kept:
                kept.remove(word)
        if taken or action.startswith("swap"):
            kept.append(taken or JOKER)
        if seat == self.others[0] and action.startswith("discard"):
            self.thrown.append(action[-2:])

    def fitting(self, table: Sequence[Meld]) -> list[str]:
        """The cards that can be laid on these melds, by themselves or in a joker's place."""
        found = [card for meld in table for card in self.freeing([meld])]
        for meld in table:
            for end in (HIGH, LOW) if meld.suit else (HIGH,):
                found += [c for c in wanted(meld, end) if self.melding.additions(meld, c)]
        return list(dict.fromkeys([*found, JOKER]))

    def freeing(self, table: Sequence[Meld]) -> list[str]:
        """The cards that win a joker from these melds."""
        ransoms = (ransom for meld in table for ransom in self.melding.ransoms(meld))
        return [ransom[0] for ransom in ransoms if len(ransom) == 1]

    def odds(self, cards: Sequence[str]) -> float:
        """The chance that the next card from the stock is one of these."""
        return sum(self.unseen[card] for card in cards) / self.pool

    def promise(self, card: str) -> int:
        """The ways in which two unseen cards make a meld with this one."""
        return sum(self.unseen[a] * self.unseen[b] for a, b in PARTNERS.get(card, ()))

    def threat(self, fit: float) -> float:
        """The chance that an opponent goes out before our next turn, if `fit` of the cards fit."""
        chance = 0.0
        for seat in self.opponents:
            held = self.seen["held"][seat]
            chance += fit if held == 1 else 0.1 if held == 3 else 0.03 if held < 7 else 0.005
        return min(chance, 0.9)

    def use_to_next(self, card: str) -> float:
        """The chance that the next seat holds a pair which this card completes."""
        seat = self.others[0]
        kept, held = self.kept[seat], self.seen["held"][seat]
        if held < 3 or card == JOKER:
            return 0.0
        share = max(0, held - len(kept)) / self.pool
        recent, useless = self.thrown[-8:], 1.0
        for pair in PARTNERS[card]:
            chance = 1.0
            for each in pair:
                if each not in kept:
                    chance *= self.unseen[each] * share * (SHUNNED if each in recent else 1)
            useless *= 1 - min(chance, 0.5)
        shunned = sum(other == card or other[0] == card[0] for other in recent)
        return (1 - useless) / (1 + shunned) * (1 if self.seen["opened"][seat] else COST[card] / 7)
