"""A free table: seat 0 pots every ball in any order, and nothing is a foul, and nobody wins."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from ..core import Chance, Option, Result
from .rack import return_cue
from .rules import Billiards, ended
from .shot import Outcome
from .state import ANYWHERE, State
from .table import BALLS, CUE

RACK = "rack"


class Practice(Billiards):
    # Without `free_hand`, the cue ball is in hand only after it was potted, and `rack` is refused.
    choices: ClassVar[Mapping[str, Option]] = {
        "free_hand": Option(True, (False, True), offered=False)
    }
    solo = True
    needs_eight = False

    def targets(self, state: State) -> tuple[int, ...]:
        return tuple(ball for ball in range(1, BALLS) if state.balls[ball])

    def callable_balls(self, state: State) -> tuple[int, ...]:
        return ()

    def foul(self, state: State, outcome: Outcome) -> str | None:
        return None

    def claimed(self, state: State) -> State:
        return replace(state, hand=ANYWHERE) if self.options["free_hand"] else state

    def first_breaker(self, chance: Chance) -> int:
        return 0

    def resolve(self, state: State, outcome: str) -> State:
        return self.claimed(replace(super().resolve(state, outcome), turn=0, breaker=0))

    def after_break(self, state: State, after: State, outcome: Outcome, foul: str | None) -> State:
        return self.after_shot(state, after, outcome, foul)

    def after_shot(self, state: State, after: State, outcome: Outcome, foul: str | None) -> State:
        after = replace(after, dry=0)
        if not self.targets(after):
            return ended(after, "cleared", 0)
        if after.balls[CUE]:
            return self.claimed(after)
        return replace(after, balls=return_cue(after.balls), hand=ANYWHERE)

    def apply(self, state: State, seat: int, action: str) -> State:
        if action != RACK or not self.options["free_hand"]:
            return super().apply(state, seat, action)
        return ended(replace(state, breaking=False, hand=None, last=None), "rerack", None)

    def scores(self, state: State) -> tuple[int, ...]:
        return (0,) * self.seats

    def result(self, state: State) -> Result | None:
        cleared = super().result(state)
        return cleared and Result((), self.scores(state), cleared.reason)

    def forfeit(self, state: State, seat: int, reason: str) -> Result:
        return Result((), self.scores(state), reason)

    def fault(self, state: State) -> str | None:
        return "turn" if state.turn else "groups" if state.groups else super().fault(state)
