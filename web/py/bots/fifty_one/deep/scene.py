"""What everyone knows of a round, and what one seat knows besides."""

from __future__ import annotations

from typing import NamedTuple

from ....engines.core import CHANCE, View
from ....engines.fifty_one import is_hand, melding_in
from ....engines.fifty_one.cards import ORDER
from ....engines.fifty_one.notation import parse
from ....engines.fifty_one.state import Seen
from .cards import (
    BOTH_PACKS,
    COST,
    NO_CARDS,
    WILD,
    Cards,
    adding,
    cards_named,
    common,
    copies,
    minus,
    plus,
    size,
    without,
)
from .table import Spot, meld_of

UNREACHABLE = 200  # no opening is worth this much


class Rules(NamedTuple):
    seats: int
    strict: bool  # Hand, or built on it
    needs_run: bool
    rising: bool
    partners: bool


class Seat(NamedTuple):
    known: Cards = NO_CARDS  # what it was seen to pick up, and still holds
    thrown: int = 0
    left: int = 0  # the faces that it did not take
    held: int = 0
    opened: bool = False
    takes: int = 0
    open_for: int = 0  # turns since it opened
    quiet_for: int = 0  # and since it laid a card
    last_cost: int = 0  # of its last discard

    def taking(self, card: int) -> Seat:
        return self._replace(known=adding(self.known, card), takes=self.takes + 1)

    def throwing(self, face: int, laid: bool) -> Seat:
        return self._replace(
            thrown=self.thrown | 1 << face,
            opened=self.opened or laid,
            open_for=self.open_for + self.opened,
            quiet_for=0 if laid else self.quiet_for + 1,
            last_cost=COST[face],
        )


class Sight(NamedTuple):
    """All that a seat weighs, but for its hand and the melds."""

    rules: Rules
    unseen: Cards
    circuits: int  # of discards in the pile
    emptied: int
    eager: bool  # whether it lays what it can at once, as most people do
    others: tuple[Seat, ...]  # from the next seat on


class Scene(NamedTuple):
    """Seats are counted from the one whose view this came from."""

    rules: Rules
    seats: tuple[Seat, ...]
    hidden: Cards  # in the stock, or in a hand unknown to the others
    pile: int
    emptied: int

    def sight(self, seat: int, hand: Cards) -> Sight:
        rules, seats = self.rules, self.seats
        unseen = minus(self.hidden, minus(hand, seats[seat].known))
        others = seats[seat + 1 :] + seats[:seat]
        return Sight(rules, unseen, self.pile // rules.seats, self.emptied, seat > 0, others)

    def seating(self, number: int, seat: Seat) -> Scene:
        return self._replace(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def after_turn(self, number: int, hand: Cards, last: Spot, thrown: int) -> Scene:
        """The seat held `hand` when it had drawn, and threw a card from `last`."""
        seat, kept = self.seats[number], without(last.hand, 1 << thrown)
        won = WILD if copies(kept, WILD) > copies(hand, WILD) else 0
        known = common(adding(seat.known, won), kept)
        hidden = plus(minus(self.hidden, minus(hand, seat.known)), minus(kept, known))
        seat = seat.throwing(thrown, bool(last.touched))._replace(known=known, held=size(kept))
        return self.seating(number, seat)._replace(hidden=hidden, pile=self.pile + 1)


def read(view: View[Seen]) -> tuple[Scene, Spot]:
    assert view.seat is not None
    seen, melding = view.table, melding_in(view)
    hand = cards_named(seen["hand"])
    shown = [*seen["discards"], *(card for meld in seen["melds"] for card in meld["cards"])]
    hidden = minus(BOTH_PACKS, cards_named(shown))
    elsewhere, seats = minus(hidden, hand), []
    remembered = _remembered(view)
    for step in range(view.seats):
        number = (view.seat + step) % view.seats
        seat, held = remembered[number], seen["held"][number]
        # The events of a position that was set up need not agree with its cards.
        known = common(seat.known, elsewhere if step else hand)
        known = known if size(known) <= held else NO_CARDS
        elsewhere, hidden = minus(elsewhere, known) if step else elsewhere, minus(hidden, known)
        seats.append(seat._replace(known=known, held=held, opened=seen["opened"][number]))
    rising, partners = bool(view.options.get("rising")), "teams" in seen
    rules = Rules(view.seats, is_hand(view), melding.needs_run, rising, partners)
    melds = tuple(meld_of(melding.read(meld["cards"])) for meld in seen["melds"])
    spot = Spot(hand, melds, seats[0].opened, min(melding.needed, UNREACHABLE), _touched(seen))
    return Scene(rules, tuple(seats), hidden, len(seen["discards"]), seen["emptied"]), spot


def _remembered(view: View[Seen]) -> list[Seat]:
    seats, top, laid = [Seat()] * view.seats, 0, False
    for event in view.table["events"]:
        if event["seat"] == CHANCE:
            continue
        seat, (verb, *words) = seats[event["seat"]], event["action"].replace(",", "").split()
        if verb == "draw":
            seat = seat._replace(left=seat.left | top)
        elif verb == "take":
            seat = seat.taking(1 << ORDER[event["card"]])
        elif seat.known[0] or verb == "swap":
            known = minus(seat.known, cards_named(word for word in words if word in ORDER))
            seat = seat._replace(known=adding(known, WILD * (verb == "swap")))
        if verb == "discard":
            seat, top = seat.throwing(ORDER[words[0]], laid), 1 << ORDER[words[0]]
        seats[event["seat"]], laid = seat, verb in ("meld", "add", "swap")
    return seats


def _touched(seen: Seen) -> int:
    touched, older = 0, len(seen["melds"])
    for event in reversed(seen["events"]):
        if not event["action"].startswith(("meld", "add", "swap")):
            break
        step = parse(event["action"])
        if step.verb == "meld":
            older = max(0, older - len(step.groups))
        else:
            touched |= 1 << step.number
    return touched | (1 << len(seen["melds"])) - (1 << older)
