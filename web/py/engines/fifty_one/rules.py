"""Fifty-one for two, three or four."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from ..core import CHANCE, Chance, IllegalAction, Option, Result, Rules
from . import notation, position
from .cards import DEALT, JOKER, PACK, cost, without
from .melds import HIGH, LOW, Meld, Melding
from .notation import Action
from .state import DRAW, OPENED, PLAY, Charge, Ending, Event, Seen, State, seen_by

STOCKS = 3
IDLE_CIRCUITS = 5


class FiftyOne(Rules[State]):
    seat_counts: ClassVar[tuple[int, ...]] = (2, 3, 4)
    hidden = True
    choices: ClassVar[Mapping[str, Option]] = {"rounds": Option(5, (1, 3, 5, 7))}
    pack = staticmethod(notation.pack)
    unpack = staticmethod(notation.unpack)

    # The rules that a variant may replace.

    melding: ClassVar[Melding] = Melding()

    def melding_at(self, state: State) -> Melding:
        """With what the seat to act needs in order to open."""
        return self.melding

    def team(self, seat: int) -> int:
        return seat

    def first_turn(self, dealt: State) -> State:
        return dealt

    def announce(self, state: State) -> State:
        raise IllegalAction("unreadable")

    def after_opening(self, state: State, melds: Sequence[Meld]) -> State:
        return state

    def is_sound(self, state: State) -> bool:
        """Whether the variant's own fields of a position could arise."""
        return not (state.last_opening or state.announced or state.konkan)

    def check_laying(self, state: State) -> None:
        """Refuse a meld, an addition or a swap at this point of the turn."""
        if state.phase == OPENED:
            raise IllegalAction("opening_turn")

    def check_discard(self, state: State, card: str) -> None:
        if card == state.taken and any(other != card for other in state.hand):
            raise IllegalAction("just_taken", card=card)

    def settle(self, state: State, action: Action) -> State:
        """A variant's hook to refuse or adjust the state after a take, meld, addition or swap."""
        return state

    def way_out(self, state: State) -> str:
        return "out"

    def charge(self, state: State, seat: int, reason: str) -> Charge:
        hand = state.hands[seat]
        why = "won" if not hand else "cards" if seat in state.owners else "unopened"
        return Charge(cost(hand), why)

    # Dealing and shuffling.

    def start(self) -> State:
        return State()

    def chance(self, state: State) -> str | None:
        if state.ending or not state.hands:
            return "deal"
        return "shuffle" if state.phase == DRAW and not state.stock else None

    def draw_lots(self, state: State, chance: Chance) -> str:
        """The shuffled cards. The first deal also names the seat that begins, before them."""
        if self.chance(state) == "shuffle":
            return " ".join(chance.shuffled(state.discards[:-1]))
        cards = " ".join(chance.shuffled(PACK))
        return cards if state.hands else f"{chance.below(self.seats)} {cards}"

    def resolve(self, state: State, outcome: str) -> State:
        cards = tuple(outcome.split())
        if self.chance(state) == "shuffle":
            if sorted(cards) != sorted(state.discards[:-1]):
                raise IllegalAction("unreadable")
            events = (*state.events, Event(CHANCE, "shuffle"))
            return replace(state, stock=cards, discards=state.discards[-1:], events=events)
        first = (state.first + 1) % self.seats
        if not state.hands:
            if not cards or cards[0] not in map(str, range(self.seats)):
                raise IllegalAction("unreadable")
            first, cards = int(cards[0]), cards[1:]
        if sorted(cards) != sorted(PACK):
            raise IllegalAction("unreadable")
        hands = tuple(cards[seat * DEALT : (seat + 1) * DEALT] for seat in range(self.seats))
        stock = cards[self.seats * DEALT :]
        return self.first_turn(State(state.sheet, first, hands, stock, turn=first))

    # Playing.

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[str]:
        """Every legal action but the melds, which are too many to list."""
        if state.phase == DRAW:
            return ["draw", *(each for each in ("konkan", "take") if self._allows(state, each))]
        cards, tried, legal = sorted(set(state.hand)), [], []
        for card in cards:
            try:
                self.check_discard(state, card)
            except IllegalAction:
                continue
            legal.append(f"discard {card}")
        for number, meld in enumerate(state.melds if state.opened else ()):
            tried += [f"swap {number} {' '.join(each)}" for each in self.melding.ransoms(meld)]
            for card in cards:
                ends = self.melding.additions(meld, card)
                tried += [f"add {number} {card} {end}" for end in ends if len(ends) > 1]
                tried += [f"add {number} {card}"] * (len(ends) == 1)
        return sorted(legal + [action for action in tried if self._allows(state, action)])

    def _allows(self, state: State, action: str) -> bool:
        try:
            self._act(state, notation.parse(action))
        except IllegalAction:
            return False
        return True

    def spell(self, state: State, seat: int, action: str) -> str:
        return notation.tidy(action)

    def reveals(self, action: str) -> bool:
        return action.startswith(("draw", "discard"))

    def apply(self, state: State, seat: int, action: str) -> State:
        after = self._act(state, notation.parse(action))
        event = Event(seat, action, state.discards[-1] if action == "take" else "")
        return replace(after, events=(*state.events, event))

    def _act(self, state: State, action: Action) -> State:
        if action.verb == "konkan":
            return self.announce(state)
        if action.verb in ("draw", "take"):
            if state.phase != DRAW:
                raise IllegalAction("already_drawn")
            return _draw(state) if action.verb == "draw" else self.settle(_take(state), action)
        if state.phase == DRAW:
            raise IllegalAction("draw_first")
        cards = action.cards
        for card in cards:
            if cards.count(card) > state.hand.count(card):
                raise IllegalAction("not_in_hand", card=card)
        if action.verb == "discard":
            return self._discard(state, cards[0])
        self.check_laying(state)
        lay = {"meld": self._meld, "add": self._add, "swap": self._swap}[action.verb]
        after = lay(state.holding(without(state.hand, cards)), action)
        if not after.hand:
            raise IllegalAction("keep_a_card")
        return self.settle(replace(after, idle=0), action)

    def _meld(self, state: State, action: Action) -> State:
        melds = tuple(self.melding.read(group) for group in action.groups)
        if not state.opened:
            self.melding_at(state).check_opening(melds)
            state = self.after_opening(replace(state, phase=OPENED), melds)
        owners = state.owners + (state.turn,) * len(melds)
        return replace(state, melds=state.melds + melds, owners=owners)

    def _add(self, state: State, action: Action) -> State:
        meld, card = _aimed_at(state, action), action.cards[0]
        ends = self.melding.additions(meld, card)
        end = action.end if action.end and meld.suit else HIGH if HIGH in ends else LOW
        if end not in ends:
            raise IllegalAction("does_not_fit", card=card, cards=" ".join(meld.cards))
        return _changed(state, action.number, ends[end])

    def _swap(self, state: State, action: Action) -> State:
        meld = _aimed_at(state, action)
        ransoms = self.melding.ransoms(meld)
        if not ransoms:
            raise IllegalAction("no_joker", cards=" ".join(meld.cards))
        if sorted(action.cards) not in map(sorted, ransoms):
            reason = "needs_both_suits" if len(ransoms[0]) > 1 else "wrong_swap"
            raise IllegalAction(reason, cards=" ".join(c for ransom in ransoms for c in ransom))
        freed = state.holding((*state.hand, JOKER))
        return _changed(freed, action.number, meld.swapped(action.cards))

    def _discard(self, state: State, card: str) -> State:
        self.check_discard(state, card)
        state = state.holding(without(state.hand, [card]))
        state = replace(state, discards=(*state.discards, card), taken=None)
        if ending := self.ending(state):
            row = tuple(charge.points for charge in ending.charges)
            return replace(state, sheet=(*state.sheet, row), ending=ending)
        return replace(state, turn=(state.turn + 1) % self.seats, phase=DRAW)

    # Scoring.

    def ending(self, state: State) -> Ending | None:
        """How the round ends after the discard of the seat to act, if it does."""
        if not state.hand:
            reason = self.way_out(state)
        elif state.emptied >= STOCKS:
            reason = "stock"
        elif state.idle >= IDLE_CIRCUITS * self.seats:
            reason = "stalled"
        else:
            return None
        charges = tuple(self.charge(state, seat, reason) for seat in range(self.seats))
        return Ending(reason, None if state.hand else state.turn, charges)

    def scores(self, state: State) -> tuple[int, ...]:
        totals = [0] * self.seats
        for row in state.sheet:
            for seat, points in enumerate(row):
                totals[self.team(seat)] += points
        return tuple(totals[self.team(seat)] for seat in range(self.seats))

    def result(self, state: State) -> Result | None:
        return self.decided(state) if state.ending else None

    def decided(self, state: State) -> Result | None:
        """The result, if the rounds on the sheet settle the match."""
        extra = len(state.sheet) - int(self.options["rounds"])
        scores = self.scores(state)
        lowest = tuple(seat for seat, score in enumerate(scores) if score == min(scores))
        tied = len(set(map(self.team, lowest))) > 1
        if extra < 0 or (extra == 0 and tied):
            return None
        return Result(lowest, scores, "shared" if tied else "lowest")

    # Showing.

    def table(self, state: State, seat: int | None) -> Seen:
        return seen_by(state, seat, self.seats, self.melding)

    def write_position(self, state: State) -> str:
        return position.write(state)

    def read_position(self, text: str) -> State:
        return position.read(text, self)


def _draw(state: State) -> State:
    drawn, stock = state.holding((*state.hand, state.stock[0])), state.stock[1:]
    return replace(drawn, stock=stock, phase=PLAY, emptied=state.emptied + (not stock), idle=0)


def _take(state: State) -> State:
    if not state.discards:
        raise IllegalAction("no_discard")
    card, rest = state.discards[-1], state.discards[:-1]
    took = state.holding((*state.hand, card))
    return replace(took, discards=rest, phase=PLAY, taken=card, idle=state.idle + 1)


def _aimed_at(state: State, action: Action) -> Meld:
    if not state.opened:
        raise IllegalAction("not_opened")
    if action.number >= len(state.melds):
        raise IllegalAction("no_such_meld")
    return state.melds[action.number]


def _changed(state: State, number: int, meld: Meld) -> State:
    melds = (*state.melds[:number], meld, *state.melds[number + 1 :])
    older = state.owners[number] != state.turn
    return replace(state, melds=melds, phase=PLAY if older else state.phase)
