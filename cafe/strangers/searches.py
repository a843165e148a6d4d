"""Those who wait for strangers on this worker's connections."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from joodi.online.cafe import messages as c
from joodi.online.cafe import strangers as s
from joodi.online.server import Outcome

from ..connection import Connection
from ..limits import Rate, Refusal
from ..referee import CafeServer
from ..referee.strangers import StrangersState
from ..store.database import LAST, StorageError
from ..tasks import guarded
from ..worker import Worker
from . import queue
from .queue import Ask, Viewpoint

ROUND = 0.25  # s, unless something has changed
SILENCE = 3 * s.REPEAT_MS / 1_000  # s after which a device has gone, though its socket is open
LONGEST_WAIT_MS = 600_000  # that a device is believed
SEARCHES_PER_MINUTE = 60


@dataclass
class _Search:
    connection: Connection
    ask: Ask
    heard: float
    told: s.Seeking | None = None


class Searches:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._searches: dict[str, _Search] = {}  # by player
        self._rate = Rate(SEARCHES_PER_MINUTE, 60)
        self._changed = asyncio.Event()
        self._has_rows = False
        self._started = 0

    async def start(self) -> None:
        self._started = await self._worker.clock.now()
        self._worker.tasks.spawn(self._run())

    def forget_idle(self) -> None:
        self._rate.forget_idle()

    async def viewpoint(self) -> Viewpoint:
        clock = self._worker.clock
        return Viewpoint(clock.worker, self._started, await clock.now())

    async def seek(self, connection: Connection, request: s.Seek) -> None:
        now, player = await self._worker.clock.now(), connection.player
        held = self._searches.get(player)
        if held and held.connection is not connection:
            (connection if request.repeated else held.connection).send(s.SeekEnded(s.ELSEWHERE))
        if held and request.repeated:
            if held.connection is connection:
                held.heard, held.told = time.monotonic(), None
            return
        self._searches.pop(player, None)
        self._changed.set()
        if not self._rate.allows(player):
            raise Refusal("too_fast")
        since = now - min(request.waited_ms, LONGEST_WAIT_MS)
        ask = Ask(connection.id, request.pool, request.name, since)
        self._searches[player] = _Search(connection, ask, time.monotonic())

    async def stop(self, connection: Connection, _: s.StopSeeking) -> None:
        await self.closed(connection)
        await self._withdraw(connection.player, connection.id)

    async def closed(self, connection: Connection) -> None:
        held = self._searches.get(connection.player)
        if held and held.connection is connection:
            del self._searches[connection.player]
            self._changed.set()

    async def erase(self, player: str) -> None:
        if held := self._searches.pop(player, None):
            held.connection.send(s.SeekEnded(s.ELSEWHERE))
        await self._withdraw(player, None)

    async def _withdraw(self, player: str, connection: str | None) -> None:
        def step(server: CafeServer, now: int) -> Outcome:
            assert isinstance(server.table, StrangersState)
            server.table.withdraw(player)
            return server.settle(now)

        leave = partial(queue.leave, player=player, on=connection)
        if found := await self._worker.database.write(leave, LAST):
            await self._worker.hosting.run(found.room, step)

    async def _run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(ROUND if self._searches or self._has_rows else None):
                    await self._changed.wait()
            self._changed.clear()
            await guarded(self._round())

    async def _round(self) -> None:
        try:
            at, heard = await self.viewpoint(), time.monotonic() - SILENCE
            # Nothing is awaited between this and the write, so a later `stop` is written later.
            self._searches = {
                player: each
                for player, each in self._searches.items()
                if each.heard > heard and not each.connection.closing
            }
            searches = dict(self._searches)
            asks = {player: each.ask for player, each in searches.items()}
            self._has_rows = True
            run = partial(queue.run_round, asks=asks, at=at, arrange=self._worker.venues.arrange)
            done = await self._worker.database.write(run, LAST)
        except StorageError:
            for search in self._searches.values():
                search.told = None
                search.connection.send(c.Problem("storage"))
            raise
        self._has_rows = bool(searches)
        for player, search in searches.items():
            if self._searches.get(player) is search:
                self._tell(player, search, done)

    def _tell(self, player: str, search: _Search, done: queue.Round) -> None:
        if answer := done.answers.get(player):
            del self._searches[player]
            search.connection.send(answer)
            self._changed.set()  # a round opens only so many tables
            return
        search.ask = search.ask._replace(queued=True)
        if (seeking := s.Seeking(search.ask.pool, done.waiting[search.ask.pool])) != search.told:
            search.told = seeking
            search.connection.send(seeking)
