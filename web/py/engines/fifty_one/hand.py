"""Hand, هاند: 51 as Levantine and Iraqi cafés score it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from ..core import IllegalAction, Option
from .cards import DEALT, JOKER, without
from .melds import OPENING, Meld, Melding
from .notation import Action
from .rules import FiftyOne
from .solver import legal_laydowns
from .state import OPENED, THROW, Charge, Seen, State

GOING_OUT, UNOPENED = -30, 100
HAND_FACTOR = 2  # a hand multiplies every charge
FLAT = {"won": GOING_OUT, "unopened": UNOPENED}
HOUSE_OPTIONS = {"opening": Option(OPENING, (OPENING, 71)), "rising": Option(False, (False, True))}


class HandMelding(Melding):
    def worth(self, rank: int, in_run: bool) -> int:
        return super().worth(rank, in_run=False)

    def most_jokers(self, size: int) -> int:
        return 1

    def ransoms(self, meld: Meld) -> list[tuple[str, ...]]:
        return [tuple(cards) for cards in meld.stands_for()]

    def opens(self, value: int, laid: int) -> bool:
        return laid == DEALT or super().opens(value, laid)


class Hand(FiftyOne):
    # Hand was released without these options, so a set-up names them only when it uses them.
    choices: ClassVar[Mapping[str, Option]] = {
        **FiftyOne.choices,
        **{name: replace(option, filled_in=False) for name, option in HOUSE_OPTIONS.items()},
    }
    melding: ClassVar[Melding] = HandMelding()

    def needed(self, state: State) -> int:
        return max(int(self.options.get("opening", OPENING)), state.last_opening + 1)

    def melding_at(self, state: State) -> Melding:
        return self.melding.needing(self.needed(state))

    def after_opening(self, state: State, melds: Sequence[Meld]) -> State:
        if not self.options.get("rising"):
            return state
        return replace(state, last_opening=sum(map(self.melding.value, melds)))

    def is_sound(self, state: State) -> bool:
        has_risen = self.options.get("rising") and state.melds
        return super().is_sound(replace(state, last_opening=0) if has_risen else state)

    def first_turn(self, dealt: State) -> State:
        fifteen = dealt.holding((*dealt.hand, dealt.stock[0]))
        return replace(fifteen, stock=dealt.stock[1:], phase=THROW)

    def check_laying(self, state: State) -> None:
        if state.phase == THROW:
            raise IllegalAction("first_turn")

    def check_discard(self, state: State, card: str) -> None:
        if state.taken:
            raise IllegalAction("meld_taken", card=state.taken)

    def settle(self, state: State, action: Action) -> State:
        """A taken card must go into a new meld, so nothing is allowed that would prevent it."""
        card = state.taken
        if card is None or (action.verb == "meld" and card in action.cards):
            return replace(state, taken=None)
        if action.verb == "meld" and state.phase == OPENED:
            raise IllegalAction("meld_taken", card=card)
        if not _can_meld(card, state.hand, state.melds, state.opened, self.melding_at(state)):
            raise IllegalAction("cannot_take" if action.verb == "take" else "meld_taken", card=card)
        return state

    def way_out(self, state: State) -> str:
        return "hand" if state.phase == OPENED else "out"

    def charge(self, state: State, seat: int, reason: str) -> Charge:
        points, why = super().charge(state, seat, reason)
        return Charge(FLAT.get(why, points) * (HAND_FACTOR if reason == "hand" else 1), why)

    def table(self, state: State, seat: int | None) -> Seen:
        seen = super().table(state, seat)
        if HOUSE_OPTIONS.keys() & self.options.keys():
            seen["needed"] = self.needed(state)
        return seen


def _can_meld(
    card: str, hand: Sequence[str], melds: Sequence[Meld], opened: bool, melding: Melding
) -> bool:
    if legal_laydowns(hand, melding, opened, using=card):
        return True
    # A joker from the table may complete the meld.
    return opened and any(
        _can_meld(
            card, (*without(hand, ransom), JOKER), (*melds[:at], *melds[at + 1 :]), opened, melding
        )
        for at, meld in enumerate(melds)
        for ransom in melding.ransoms(meld)
        if all(each in hand for each in ransom)
    )
