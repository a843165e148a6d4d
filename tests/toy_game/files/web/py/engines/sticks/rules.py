"""One heap, from which a turn takes up to three. A position is the sticks left and the turn."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..core import IllegalAction, RecordError, Result, Rules

START, MOST = 13, 3


class Heap(NamedTuple):
    left: int
    turn: int


class Sticks(Rules[Heap]):
    def start(self) -> Heap:
        return Heap(START, 0)

    def read_position(self, text: str) -> Heap:
        if not re.fullmatch("[0-9]{1,2} [01]", text):
            raise RecordError("bad_position")
        return Heap(*map(int, text.split()))

    def write_position(self, state: Heap) -> str:
        return f"{state.left} {state.turn}"

    def turn(self, state: Heap) -> int:
        return state.turn

    def moves(self, state: Heap) -> list[str]:
        return [f"take {count}" for count in range(1, min(MOST, state.left) + 1)]

    def apply(self, state: Heap, seat: int, action: str) -> Heap:
        if action not in self.moves(state):
            raise IllegalAction("unreadable")
        return Heap(state.left - int(action[-1]), 1 - seat)

    def table(self, state: Heap, seat: int | None) -> dict[str, int]:
        return {"left": state.left}

    def scores(self, state: Heap) -> tuple[int, int]:
        return (0, 0) if state.left else (state.turn, 1 - state.turn)

    def result(self, state: Heap) -> Result | None:
        return None if state.left else Result((1 - state.turn,), self.scores(state), "last")
