"""One attempt at a level."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from .. import challenges
from ..challenges import PLAYING, WON, Level, levels
from ..engines.core import CHANCE, View
from ..match import Match
from ..storage import progress
from ..storage.attempts import Attempt, AttemptSlot
from ..storage.json_store import JsonStore
from .local import Bots, LocalMatch

Reply = Callable[[Level, Match], Awaitable[str]]
OPEN_AHEAD = 2  # levels, so that one hard level does not bar the way


def key_of(level: Level) -> str:
    return f"{level.game}.{level.id}"


def stars_won(store: JsonStore, game: str) -> list[int]:
    stars = progress.stars(store)
    return [stars.get(key_of(level), 0) for level in levels(game)]


def unlocked(store: JsonStore, game: str) -> int:
    """How many of a game's levels can be played."""
    won = stars_won(store, game)
    furthest = max((index + 1 for index, stars in enumerate(won) if stars), default=0)
    return min(len(won), furthest + OPEN_AHEAD if furthest else 1)


class ChallengeMatch(LocalMatch):
    def __init__(
        self, level: Level, day: int | None, store: JsonStore, bots: Bots, reply: Reply
    ) -> None:
        """`day` is given for the day's challenge. `reply` plays the other side."""
        self.level, self.day = level, day
        self.number = levels(level.game).index(level) + 1
        self._store, self._reply = store, reply
        self._progress_key = key_of(level) if day is None else progress.daily_key(day)
        self.key = f"challenge.{self._progress_key}"
        self._slot = AttemptSlot(store, key_of(level), day)
        stored = self._slot.open()
        # Only the day's challenge can have left an attempt at a level that is still locked.
        if stored is None and day is not None and self.number > unlocked(store, level.game):
            stored = self._slot.take_over()
        match, self.guided = stored or Attempt(challenges.start(level))
        super().__init__(match, bots)
        self._judge()

    @property
    def live(self) -> bool:
        """Each move of a puzzle is chosen on seeing the reply."""
        return False

    def over(self, view: View[Any]) -> bool:
        return self.standing.state != PLAYING

    def _judge(self, pending: str = "") -> None:
        self.standing = challenges.judge(self.level, self.match)
        # A round's sheet belongs to a level that goes on after that round.
        self.pauses = self.standing.state == PLAYING
        if self.standing.state == PLAYING and (self.match.record.log or pending or self.guided):
            self._slot.keep(Attempt(self.match, self.guided), pending)
            return
        self._slot.clear()
        if self.standing.state == WON:
            if self.guided:
                self.standing = replace(self.standing, stars=1)
            progress.award(self._store, {self._progress_key: self.standing.stars})

    @property
    def last(self) -> int:
        """A level that is decided stops short of the deal or roll that would follow."""
        steps = self.match.steps
        last = len(steps) - 1
        while self.standing.state != PLAYING and steps[last].seat == CHANCE:
            last -= 1
        return last

    def begin(self, action: str) -> None:
        self._judge(pending=action)

    def moved(self) -> None:
        self._judge()
        super().moved()

    def idle(self) -> None:
        if self.standing.state == PLAYING:
            super().idle()

    def knows(self, action: str) -> bool:
        """No goal is met by agreeing a draw."""
        return action not in self.match.rules.any_time

    def bot_to_act(self) -> int | None:
        seat = super().bot_to_act()
        return seat if seat == self.match.turn else None

    async def bot_action(self, seat: int) -> str:
        return await self._reply(self.level, self.match)

    def can_undo(self, seat: int) -> bool:
        return False

    def can_resign(self) -> bool:
        return False

    def next_in_solution(self) -> str | None:
        """What "Show me how" points out, for as long as the player keeps to it."""
        seat, solution = self.level.seat, self.level.solution
        played = [
            each.action.partition(" = ")[0] for each in self.match.record.log if each.seat == seat
        ]
        on_course = self.guided and self.match.turn == seat and played == solution[: len(played)]
        return next(iter(solution[len(played) :]), None) if on_course else None

    def retry(self, guided: bool = False) -> None:
        self.guided = guided
        self.match = challenges.start(self.level)
        self.epoch += 1
        self.moved()
