"""Konkan, كونكان: Hand, with a run in every opening, and a way out that can win the whole match."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from ..core import IllegalAction, Option, Result
from .hand import GOING_OUT, HAND_FACTOR, HOUSE_OPTIONS, Hand, HandMelding
from .melds import Meld, Melding, is_konkan
from .notation import Action
from .rules import FiftyOne
from .state import DRAW, THROW, Charge, Seen, State

KONKAN_WON, KONKAN_PAID = GOING_OUT * HAND_FACTOR, 200


class KonkanMelding(HandMelding):
    needs_run = True
    has_konkan = True


class AnnouncedMelding(KonkanMelding):
    def check_opening(self, melds: Sequence[Meld]) -> None:
        if not is_konkan(melds):
            raise IllegalAction("only_konkan")


ANNOUNCED = AnnouncedMelding()


class Konkan(Hand):
    choices: ClassVar[Mapping[str, Option]] = {**FiftyOne.choices, **HOUSE_OPTIONS}
    melding: ClassVar[Melding] = KonkanMelding()

    def melding_at(self, state: State) -> Melding:
        return ANNOUNCED if state.turn in state.announced else super().melding_at(state)

    def announce(self, state: State) -> State:
        if not self._is_last_round(state):
            raise IllegalAction("not_last_round")
        if state.turn in state.announced:
            raise IllegalAction("already_announced")
        if state.phase == THROW:
            raise IllegalAction("first_turn")
        if state.phase != DRAW or state.opened:
            raise IllegalAction("late_konkan")
        return replace(state, announced=(*state.announced, state.turn))

    def _is_last_round(self, state: State) -> bool:
        """So is a round that breaks a tie."""
        return len(state.sheet) + (not state.ending) >= int(self.options["rounds"])

    def settle(self, state: State, action: Action) -> State:
        owes_nothing = state.turn in state.announced and action.verb == "take"
        return state if owes_nothing else super().settle(state, action)

    def check_discard(self, state: State, card: str) -> None:
        rules = FiftyOne if state.turn in state.announced else Hand
        rules.check_discard(self, state, card)

    def after_opening(self, state: State, melds: Sequence[Meld]) -> State:
        # Who has announced may keep the taken card out of the konkan, and throw it.
        taken = None if state.turn in state.announced else state.taken
        return replace(super().after_opening(state, melds), konkan=is_konkan(melds), taken=taken)

    def is_sound(self, state: State) -> bool:
        own = [meld for meld, owner in zip(state.melds, state.owners) if owner == state.turn]
        if state.konkan and (state.phase == DRAW or len(state.hand) > 1 or not is_konkan(own)):
            return False
        opened = set(state.owners) - ({state.turn} if state.konkan else set())
        if state.announced and (opened & set(state.announced) or not self._is_last_round(state)):
            return False
        return super().is_sound(replace(state, announced=(), konkan=False))

    def way_out(self, state: State) -> str:
        return "konkan" if state.konkan else super().way_out(state)

    def charge(self, state: State, seat: int, reason: str) -> Charge:
        if reason != "konkan":
            return super().charge(state, seat, reason)
        return Charge(KONKAN_WON, "won") if seat == state.turn else Charge(KONKAN_PAID, "konkan")

    def result(self, state: State) -> Result | None:
        if state.ending and state.konkan and state.turn in state.announced:
            return Result((state.turn,), self.scores(state), "konkan")
        return super().result(state)

    def table(self, state: State, seat: int | None) -> Seen:
        seen = super().table(state, seat)
        seen["announced"] = list(state.announced)
        return seen
