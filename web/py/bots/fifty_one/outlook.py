"""How many turns a hand is from going out, looking one card ahead."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...engines.fifty_one.cards import JOKER
from ...engines.fifty_one.melds import Meld
from .pieces import CARD_BITS, Pack, Piece, packs, pieces
from .reading import Reading

CHANCES = 1.4  # cards to choose from in a turn: the stock's, and a discard that is seldom as good
RESHAPE = 0.15  # a turn's chance to trade a hand's pairs for those of a typical hand
GROWTH = 0.06  # the share of cards that will come to fit as the table grows
PAIRING = 0.045  # a turn's chance to complete a meld, for each loose card but one
LAST_STEP, PER_POINT = 3.0, 0.2  # turns to open: for the meld that does it, and each point short
NO_RUN = 10  # points: as far from an opening that needs a run is a hand that holds none
AFTER_OPENING = 0.5  # how much an unopened hand minds the turns that follow its opening
MOST_PACKS = 120


class Prospect(NamedTuple):
    turns: float
    settled: int  # the bits of the cards that are in melds, or fit the table


class Outlook:
    """A hand that is about to throw a card. `draws` are the cards that it thinks of getting."""

    def __init__(
        self,
        hand: Sequence[str],
        table: Sequence[Meld],
        opened: bool,
        reading: Reading,
        draws: Collection[str],
    ) -> None:
        self.size, self.opened, self.reading = len(hand), opened, reading
        self.wild = dict.fromkeys([JOKER, *reading.freeing(table if opened else ())])
        self.to_shed = _turns_to_shed(CHANCES * reading.odds(reading.fitting(table)) + GROWTH)
        found = list(pieces(hand, table if opened else (), reading.melding, bool(draws)))
        every = packs([piece for piece in found if not piece.wish])
        self.now = self._ranked(every, [], 0)
        wishing: dict[str, list[Piece]] = {}
        for piece in found:
            if piece.wish in draws and reading.unseen[piece.wish]:
                wishing.setdefault(piece.wish, []).append(piece)
        # Packs without a joker come first, and leave it free for the card to come.
        some = every[:MOST_PACKS]
        self.next = {card: self._ranked(some, wishes, 1) for card, wishes in wishing.items()}

    def after(self, thrown: int) -> Prospect:
        """The prospect once the hand's card number `thrown` is gone."""
        bit = 1 << thrown
        now = next(each for each in self.now if not each.settled & bit)
        if not now.turns:
            return Prospect(1, now.settled)
        unseen, outs = self.reading.unseen, []
        for card, prospects in self.next.items():
            for turns, settled in prospects:
                if not settled & bit:
                    outs.append((turns, 0 if card in self.wild else unseen[card]))
                    break
        outs.sort()
        if outs:
            outs.insert(0, (outs[0][0], sum(unseen[card] for card in self.wild)))
        # Wait for any card that leaves less to wait for.
        rate, total, each = RESHAPE, 1 + RESHAPE * now.turns, CHANCES / self.reading.pool
        for turns, copies in outs:
            if turns >= min(now.turns, total / rate):
                break
            rate, total = rate + copies * each, total + copies * each * turns
        return Prospect(total / rate, now.settled)

    def _ranked(self, some: list[Pack], wishes: list[Piece], drawn: int) -> list[Prospect]:
        """The best ways to lay the hand, up to the first that each card can be spared from."""
        extras = [(it.bits, len(it.cards) + drawn, it.value, it.meld.suit) for it in wishes]
        ways, needs_run = [], self.reading.melding.needs_run and not self.opened
        for more, cards, worth, suit in extras or [(0, 0, 0, "")]:
            for bits, size, value, held in some:
                loose = self.size - 1 - size - cards
                if not bits & more and loose >= 0:
                    no_run = needs_run and not suit and not any(it.meld.suit for it in held)
                    ways.append((self._turns(loose, value + worth, no_run), bits | more))
        ways.sort()
        needed, ranked = (1 << CARD_BITS) - 1, []
        for turns, bits in ways:
            if needed & ~bits:
                ranked.append(Prospect(turns, bits))
                needed &= bits
                if not needed:
                    break
        return ranked

    def _turns(self, loose: int, value: int, no_run: bool) -> float:
        if self.opened:
            return self.to_shed[loose]
        melding = self.reading.melding
        opens = not no_run and melding.opens(value, self.size - 1 - loose)
        wait = 0 if opens else LAST_STEP + PER_POINT * max(melding.needed - value, NO_RUN * no_run)
        return wait + AFTER_OPENING * self.to_shed[loose]


def _turns_to_shed(fit: float) -> list[float]:
    """For each number of loose cards. A card that fits sheds one of them, and a new meld three."""
    turns = [0.0]
    for loose in range(1, CARD_BITS + 1):
        pair = PAIRING * (loose - 1)
        turns.append((1 + fit * turns[-1] + pair * turns[max(0, loose - 3)]) / (fit + pair))
    return turns
