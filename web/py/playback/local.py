"""A match that runs on this device, with its bots and its clocks."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Sequence
from typing import Any, Protocol

from ..bots.budget import BotJob, time_cap
from ..engines.core import View
from ..match import Match, Player
from ..match.match import FLAG
from ..match.undo import undo_point
from .source import MatchSource


class Bots(Protocol):
    """Where bots think: a worker in the browser."""

    @property
    def pause(self) -> float:
        """Seconds that a bot's move takes at least."""

    async def choose(self, job: BotJob) -> str: ...


class LocalMatch(MatchSource):
    def __init__(self, match: Match, bots: Bots, spent: int = 0) -> None:
        self._bots = bots
        self.match = match
        self.game = match.game
        self._since = time.monotonic() - spent / 1000
        self._idle = asyncio.Event()
        self._thought: asyncio.Task[None] | None = None

    @property
    def players(self) -> Sequence[Player]:
        return self.match.players

    @property
    def here(self) -> Sequence[int]:
        people = [seat for seat, player in enumerate(self.players) if not player.bot]
        return people[:1] if self.match.rules.solo else people

    @property
    def left(self) -> Sequence[int]:
        return self.match.steps[-1].left

    @property
    def last(self) -> int:
        return len(self.match.steps) - 1

    def view(self, seat: int | None, at: int) -> View[Any]:
        return self.match.view(seat, at)

    def play(self, action: str, seat: int) -> None:
        self.match.play(action, seat, self.spent())
        self.moved()

    def hand(self, outcome: str) -> None:
        self.match.hand(outcome)
        self.moved()

    def can_undo(self, seat: int) -> bool:
        return self._undo_point(seat) is not None

    def undo(self, seat: int) -> None:
        """Takes back an offer that stands; else a move, with the offers and answers since."""
        match, last = self.match, self.last
        withdraws = match.rules.asked(match.state) is not None
        while (point := self._undo_point(seat)) is not None:
            was_move = match.steps[point + 1].action not in match.rules.any_time
            match.rewind(point)
            if was_move or withdraws:
                break
        if self.last != last:
            self.epoch += 1
            self.moved()

    def _undo_point(self, seat: int) -> int | None:
        return undo_point(self.match, [seat] if self.match.rules.hidden else self.here)

    def moved(self) -> None:
        """After every change to the match."""
        self._since = time.monotonic()
        self._idle.clear()
        if self._thought and not self._thought.done():
            self._thought.cancel()
        self.changed()

    # Clocks. They start with the first move.

    def spent(self) -> int:
        match = self.match
        begun = any(entry.action not in match.rules.any_time for entry in match.record.log)
        running = match.steps[-1].clocks and begun and not match.result
        return int((time.monotonic() - self._since) * 1000) if running else 0

    def clocks(self) -> Sequence[int] | None:
        stopped, turn = self.match.steps[-1].clocks, self.match.turn
        if stopped is None or turn is None:
            return stopped
        return [max(0, ms - self.spent() * (seat == turn)) for seat, ms in enumerate(stopped)]

    async def _watch_flag(self) -> None:
        while (clocks := self.clocks()) and (turn := self.match.turn) is not None:
            if clocks[turn] == 0:
                self.play(FLAG, turn)
            await asyncio.sleep(min(0.5, clocks[turn] / 1000))

    # Bots.

    def idle(self) -> None:
        self._idle.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._run_bots())
            tasks.create_task(self._watch_flag())

    async def _run_bots(self) -> None:
        while await self._idle.wait():
            self._idle.clear()
            if (seat := self.bot_to_act()) is None:
                continue
            thought = self._thought = asyncio.ensure_future(self._think(seat))
            try:
                await asyncio.wait([thought])
            finally:
                thought.cancel()
            if not thought.cancelled():
                thought.result()

    def bot_to_act(self) -> int | None:
        """A bot that has an offer to answer, else the one whose turn it is."""
        match = self.match
        if match.result or match.chance:
            return None
        waited_for = (match.rules.asked(match.state), match.turn)
        return next((s for s in waited_for if s is not None and self.players[s].bot), None)

    async def _think(self, seat: int) -> None:
        began = time.monotonic()
        action = await self.bot_action(seat)
        await asyncio.sleep(self._bots.pause - (time.monotonic() - began))
        self._thought = None
        self.play(action, seat)

    async def bot_action(self, seat: int) -> str:
        match, level = self.match, self.players[seat].bot
        cap = time_cap(self.clocks(), match.turn)
        return await self._bots.choose(
            BotJob(match.view(seat), level, f"{match.id}:{self.last}", cap)
        )
