"""The rest of a turn: what to lay and what to throw, weighed together in points."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...engines.fifty_one.cards import COST, JOKER, cost, without
from ...engines.fifty_one.melds import Meld, Melding, is_konkan
from ...engines.fifty_one.solver import Laydown, legal_laydowns
from ..effort import Effort
from .outlook import Outlook
from .pieces import NEW, Piece, packs, pieces
from .reading import Reading

OUT = 1000.0
# What a turn sooner is worth, by whether this seat has opened and whether all the others have.
HASTE = {(False, False): 4.0, (False, True): 5.0, (True, False): 3.0, (True, True): 1.5}
CAUGHT = 0.25  # the share of a loose card's cost that it will be charged, if all have opened
PROMISE = 0.01  # turns, for each way that two more cards would meld a loose one
FEEDING = 12.0  # points lost by completing a meld for the next seat
FITTING = 6.0  # and by throwing it a card that it can lay
JOKER_THROWN = 50  # points
EXPOSURE = 20.0  # points lost if every card fitted the table


class Skill(NamedTuple):
    draws: Collection[str]  # the cards that it thinks of getting
    lays: int  # how many ways of laying it weighs
    wary: bool  # of what the others hold
    fears_adding: bool = True  # that the next seat takes a discard just to add it


class Lay(NamedTuple):
    pieces: tuple[Piece, ...]

    @property
    def cards(self) -> list[str]:
        return [card for piece in self.pieces for card in piece.cards]

    @property
    def action(self) -> str:
        """The first step. The next is worked out afresh from the table that it leaves."""
        if melds := tuple(piece.meld for piece in self.pieces if piece.number == NEW):
            return Laydown(0, melds).action
        piece = self.pieces[0]
        return f"add {piece.number} {piece.cards[0]} {piece.end}"

    @property
    def actions(self) -> list[str]:
        melds = [self.action] if any(piece.number == NEW for piece in self.pieces) else []
        added = (piece for piece in self.pieces if piece.number != NEW)
        return melds + [f"add {it.number} {card} {it.end}" for it in added for card in it.cards]


class Turn:
    def __init__(self, reading: Reading, opened: bool, skill: Skill, effort: Effort) -> None:
        self.reading, self.opened, self.skill, self.effort = reading, opened, skill, effort
        self.all_opened = all(reading.seen["opened"][seat] for seat in reading.opponents)
        self.haste = HASTE[opened, self.all_opened]

    def plans(
        self, hand: Sequence[str], taken: str | None, owed: bool, may_lay: bool
    ) -> dict[str, float]:
        """The worth of each first action. With `owed`, the taken card must go into a new meld."""
        worths: dict[str, float] = {}
        for lay in self.lays(hand, taken if owed else None) if may_lay else [Lay(())]:
            rest = without(hand, lay.cards)
            if len(rest) == 1:
                return {lay.action if lay.pieces else f"discard {rest[0]}": OUT}
            banned = None if owed or len(set(rest)) == 1 else taken
            for card, worth in self.throws(rest, lay, banned):
                action = lay.action if lay.pieces else f"discard {card}"
                worths[action] = max(worth, worths.get(action, -OUT))
            if self.effort.out_of_time():
                break
        return worths

    def standing_pat(self, hand: Sequence[str]) -> float:
        """The worth of drawing a card that is no use, and throwing it."""
        return next(worth for _, worth in self.throws((*hand, ""), Lay(()), None, only=""))

    def lays(self, hand: Sequence[str], using: str | None) -> list[Lay]:
        """The ways of laying that are worth weighing. An empty one lays nothing."""
        melding, table = self.reading.melding, self.reading.table
        exact = [
            Lay(tuple(Piece(0, meld.cards, 0, meld) for meld in laydown.melds))
            for laydown in legal_laydowns(hand, melding, self.opened, using)
        ]
        if not exact and not self.opened:
            return [Lay(())]
        if melding.has_konkan and exact and is_konkan([piece.meld for piece in exact[0].pieces]):
            return exact[:1]
        more = [
            Lay(pack.pieces)
            for pack in packs(list(pieces(hand, table if self.opened else (), melding, False)))
            if 0 < pack.size < len(hand)
            and (self.opened or melding.opens_with([piece.meld for piece in pack.pieces]))
            and (not using or any(p.number == NEW and using in p.cards for p in pack.pieces))
        ]
        distinct = {tuple(sorted(lay.cards)): lay for lay in (*more, *exact)}

        def appeal(cards: tuple[str, ...]) -> tuple[bool, float]:
            spared = 2.5 * cards.count(JOKER) if self.skill.lays > 1 else 0
            return len(cards) == len(hand) - 1, len(cards) + cost(cards) / 100 - spared

        best = sorted(distinct, key=appeal, reverse=True)[: self.skill.lays]
        may_hold = self.opened and not using and (self.skill.lays > 1 or not best)
        return [distinct[cards] for cards in best] + [Lay(())] * may_hold

    def throws(
        self, hand: Sequence[str], lay: Lay, banned: str | None, only: str | None = None
    ) -> Iterator[tuple[str, float]]:
        """Each card that is left after `lay`, with the worth of throwing it."""
        reading, opened = self.reading, self.opened or bool(lay.pieces)
        table = _laid(reading.table, lay, reading.melding)
        outlook = Outlook(hand, table, opened, reading, self.skill.draws)
        fitting = reading.fitting(table)
        fit = reading.odds(fitting)
        threat = reading.threat(fit)
        haste = HASTE[opened, self.all_opened]
        for at, card in enumerate(hand):
            if card == banned or card in hand[:at] or only not in (None, card):
                continue
            turns, settled = outlook.after(at)
            kept = [each for place, each in enumerate(hand) if place != at]
            loose = [c for place, c in enumerate(hand) if place != at and not settled >> place & 1]
            if len(kept) >= 3:
                ways = (reading.promise(c) * (7 if opened else COST[c]) for c in set(loose))
                turns -= PROMISE * sum(ways) / 7
            loss = haste * turns + EXPOSURE * fit * self.skill.wary
            if opened:
                loss += threat * cost(kept) + CAUGHT * cost(loose) * (0.3, 1)[self.all_opened]
            if card == JOKER:
                loss += JOKER_THROWN
            elif card and self.skill.wary:
                loss += self._gift(card, card in fitting, cost(kept))
            yield card, -loss

    def _gift(self, card: str, fits: bool, at_stake: int) -> float:
        """What it costs to let the next seat have this card."""
        seen, seat = self.reading.seen, self.reading.others[0]
        loss = FEEDING * self.reading.use_to_next(card)
        if fits and self.skill.fears_adding:
            last = seen["held"][seat] == 1
            loss += at_stake + 20 if last else FITTING if seen["opened"][seat] else FITTING / 4
        return loss


def _laid(table: Sequence[Meld], lay: Lay, melding: Melding) -> list[Meld]:
    after = [*table, *(piece.meld for piece in lay.pieces if piece.number == NEW)]
    for piece in lay.pieces:
        for card in piece.cards if piece.number != NEW else ():
            meld = after[piece.number]
            after[piece.number] = melding.additions(meld, card).get(piece.end, meld)
    return after
