"""One decision to get right: a puzzle, or a mistake of the player's own."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from ..bots.jobs import Worker
from ..coach import Reason
from ..coach.jobs import AnswerJob, ExplainJob, VerdictJob
from ..engines.core import IllegalAction, View
from ..match import Match, Player
from .source import MatchSource

ASKING, CHECKING, RIGHT, WRONG, SHOWN = "asking", "checking", "right", "wrong", "shown"


class DrillMatch(MatchSource):
    pauses = takes_outcomes = False
    # Called each time that the state becomes RIGHT, WRONG or SHOWN.
    settled: Callable[[], None] = staticmethod(lambda: None)

    def __init__(
        self,
        match: Match,
        answers: Sequence[str],
        players: Sequence[Player],
        prepares: Callable[[str], bool],
        lenient: bool = False,
    ) -> None:
        """With `lenient`, any action that the coach finds no fault with is right too."""
        assert match.turn is not None
        self.match, self.game, self.answers = match, match.game, list(answers)
        self.watching = self.seat = match.turn
        self.state, self.played = ASKING, ""
        self.reason: Reason | None = None  # of what was played, or of the answer that is shown
        self.decision = self._start = self._last = len(match.steps) - 1
        self._players, self._prepares, self._lenient = players, prepares, lenient
        self._woken = asyncio.Event()

    @property
    def players(self) -> Sequence[Player]:
        return self._players

    @property
    def here(self) -> Sequence[int]:
        return [self.seat] if self.state in (ASKING, CHECKING) else []

    @property
    def left(self) -> Sequence[int]:
        return self.match.steps[self._start].left

    @property
    def last(self) -> int:
        """It stops short of the deal or roll that would follow the answer."""
        return self._last

    @property
    def busy(self) -> bool:
        return self.state == CHECKING

    @property
    def live(self) -> bool:
        return False

    def over(self, view: View[Any]) -> bool:
        return False

    def knows(self, action: str) -> bool:
        return action not in self.match.rules.any_time

    def can_resign(self) -> bool:
        return False

    def view(self, seat: int | None, at: int) -> View[Any]:
        return self.match.view(seat, at)

    def play(self, action: str, seat: int) -> None:
        if self.state != ASKING:
            raise IllegalAction("not_your_turn")
        self.match.play(action, seat)
        self.decision, self._last = self._last, self._last + 1
        self.played = self.match.steps[self._last].action
        if self._prepares(action):
            self.changed()
        else:
            self._enter(RIGHT if self.played in self.answers else CHECKING)

    def retry(self) -> None:
        self._rewind()
        self._enter(ASKING)

    def show_answer(self) -> None:
        self._rewind()
        self._enter(SHOWN)

    def _rewind(self) -> None:
        self.match.rewind(self._start)
        self.decision, self._last, self.played = self._start, self._start, ""
        self.epoch += 1

    def _enter(self, state: str, reason: Reason | None = None) -> None:
        self.state, self.reason = state, reason
        if state in (RIGHT, WRONG, SHOWN):
            self.settled()
        self._woken.set()
        self.changed()

    # The coach.

    async def consult(self, worker: Worker) -> None:
        """Until cancelled, or until the worker fails: check each answer, and find its reason."""
        while await self._woken.wait():
            self._woken.clear()
            view, played = self.view(self.seat, self.decision), self.played
            if self.state == CHECKING:
                right, fault = await self._check(view, played, worker)
                if not self._woken.is_set():
                    self._enter(RIGHT if right else WRONG, fault)
            elif self.state in (RIGHT, SHOWN):
                action = played.partition(" = ")[0] or self.answers[0]  # less a shot's outcome
                reason = await worker.run(ExplainJob(view, action))
                if not self._woken.is_set():
                    self.reason = reason
                    self.changed()

    async def _check(
        self, view: View[Any], played: str, worker: Worker
    ) -> tuple[bool, Reason | None]:
        if await worker.run(AnswerJob(view, played, self.answers)):
            return True, None
        verdict = await worker.run(VerdictJob(view, played, self._last))
        fault = verdict.reason if verdict else None  # unmarked too, if a good shot was missed
        return self._lenient and fault is None, fault
