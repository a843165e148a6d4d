"""Partnership Hand: four seats, and partners opposite with one total."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from ..core import Option
from .hand import HOUSE_OPTIONS, Hand
from .rules import FiftyOne
from .state import Charge, Seen, State


class HandPartners(Hand):
    seat_counts: ClassVar[tuple[int, ...]] = (4,)
    choices: ClassVar[Mapping[str, Option]] = {**FiftyOne.choices, **HOUSE_OPTIONS}

    def team(self, seat: int) -> int:
        return seat % 2

    def charge(self, state: State, seat: int, reason: str) -> Charge:
        if not state.hand and seat != state.turn and self.team(seat) == self.team(state.turn):
            return Charge(0, "partner")
        return super().charge(state, seat, reason)

    def table(self, state: State, seat: int | None) -> Seen:
        seen = super().table(state, seat)
        seen["teams"] = [self.team(each) for each in range(self.seats)]
        return seen
