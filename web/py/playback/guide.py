"""A guided round as the table's match. Only its step is stored, so it counts for nothing."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import Any

from ..engines.core import IllegalAction, View
from ..guide.script import script_of
from ..guide.walkthrough import OFF_SCRIPT, PLAYER, PLAYERS, READ_FIRST, Walkthrough
from ..match import Player
from ..storage import guides
from ..storage.settings import Settings
from .source import MatchSource

BEFORE_ACTION, BEFORE_JUMP = 0.7, 1.8  # s at the normal pace


class GuidedRound(MatchSource):
    pauses = takes_outcomes = plays_forced = False

    def __init__(self, game: str, settings: Settings, finished: bool = False) -> None:
        """It goes on from the stored step; with `finished`, it stands at its end."""
        self.game, self.key, self._settings = game, f"guide.{game}", settings
        names, kept = [step.name for step in script_of(game).steps], guides.place(settings, game)
        at = len(names) if finished else names.index(kept) if kept in names else 0
        self.walk = Walkthrough(game, at)
        self.declined = ""  # why the latest action, though legal, was not played
        self._idle = asyncio.Event()

    @property
    def players(self) -> Sequence[Player]:
        return PLAYERS

    @property
    def here(self) -> Sequence[int]:
        return (PLAYER,)

    @property
    def last(self) -> int:
        return len(self.walk.match.steps) - 1

    def view(self, seat: int | None, at: int) -> View[Any]:
        return self.walk.match.view(seat, at)

    def play(self, action: str, seat: int) -> None:
        try:
            self.walk.play(action)
        except IllegalAction as error:
            if error.reason in (OFF_SCRIPT, READ_FIRST):
                self.declined = error.reason
                self.changed()  # the table now points the right action out
            raise
        self._moved()

    def advance(self) -> None:
        """The sentence was read, or what it asked of the hand was done."""
        self.walk.advance()
        self._moved()

    def skip(self) -> None:
        guides.keep_place(self._settings, self.game, guides.DONE)

    def _moved(self) -> None:
        walk = self.walk
        guides.keep_place(
            self._settings, self.game, guides.DONE if walk.finished else walk.step.name
        )
        self._idle.clear()
        self.changed()

    def idle(self) -> None:
        self._idle.set()

    async def run(self) -> None:
        walk = self.walk
        while await self._idle.wait():
            if walk.waiting:
                # What was only read needs no second look before the table changes.
                read = not walk.missed and walk.script.steps[walk.at - 1].only_read
                pause = BEFORE_JUMP if walk.jumps and not read else BEFORE_ACTION
                await asyncio.sleep(pause * self._settings.pace)
                walk.proceed()
                self.epoch = walk.set_ups
                self.changed()
            self._idle.clear()

    @property
    def busy(self) -> bool:
        return self.walk.waiting

    @property
    def live(self) -> bool:
        """No move is made ahead: each is asked for after the reply."""
        return False

    def over(self, view: View[Any]) -> bool:
        """A miss that loses the match is taken back."""
        return self.walk.finished and view.result is not None

    def knows(self, action: str) -> bool:
        return action not in self.walk.match.rules.any_time

    def can_resign(self) -> bool:
        return False
