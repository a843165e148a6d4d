"""The tables that this worker has in memory, and what follows each step at one."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from joodi.online.cafe.messages import EXPIRED, Problem
from joodi.online.messages import BotAnswer
from joodi.online.server import BotTask, Outcome

from . import metrics
from .bots import BotPool
from .clock import Clock
from .connection import Connection
from .hosted import BOT_LEASE_MS, BUSY, Done, HostedTable, Step
from .limits import Refusal
from .referee import CafeServer
from .settings import Settings
from .store import tables, workers
from .store.database import NEVER_WAITS, Database, StorageError
from .tasks import Tasks, guarded

DUE_AT_ONCE = 50
EXPIRED_AT_ONCE = 200
BOT_PAUSE = 0.8  # s that a bot's action takes at least, while somebody watches
SHOT_PAUSE = 4.0  # s after a billiards shot, which takes so long to show


class Hosting:
    def __init__(self, settings: Settings, database: Database, clock: Clock, tasks: Tasks) -> None:
        self.loaded: dict[str, HostedTable] = {}
        # Called after each step that this worker has stored, with the keys that were cut off.
        self.observers: list[Callable[[Done, set[str]], None]] = []
        self.bots = BotPool(settings.bots)
        self._settings, self._database, self._clock, self._tasks = settings, database, clock, tasks
        self._unsettled: set[str] = set()  # tables at which a step could not be stored
        metrics.TABLES.set_function(lambda: len(self.loaded))

    @asynccontextmanager
    async def locked(self, room: str) -> AsyncIterator[HostedTable]:
        """A table that nobody is at leaves memory afterwards."""
        async with self._kept(room) as table, table.lock:
            yield table

    @asynccontextmanager
    async def _kept(self, room: str) -> AsyncIterator[HostedTable]:
        if not (table := self.loaded.get(room)):
            table = HostedTable(room, self._database, self._clock, self._settings.idle_days)
            self.loaded[room] = table
        table.users += 1
        try:
            yield table
        finally:
            table.users -= 1
            if not (table.users or table.connections):
                del self.loaded[room]

    @asynccontextmanager
    async def _stepping(self, room: str) -> AsyncIterator[HostedTable]:
        """After a failure the table is settled again: a commit may succeed unacknowledged."""
        async with self.locked(room) as table:
            try:
                yield table
            except StorageError:
                self._unsettled.add(room)
                raise
            except Refusal as refusal:
                if refusal.reason == BUSY:
                    self._unsettled.add(room)
                elif refusal.reason == EXPIRED:
                    for connection in table.connections.values():
                        connection.send(Problem(EXPIRED, room))
                raise

    async def run(self, room: str, step: Step) -> Done:
        """Raises StorageError or Refusal."""
        async with self._stepping(room) as table:
            done = await table.run(step)
            self.follow_up(table, done)
            return done

    def follow_up(self, table: HostedTable, done: Done, cut_off: set[str] | None = None) -> None:
        """With the lock still held, so that devices hear of steps in their order."""
        table.send(done.outcome)
        if done.outcome.events:
            self._ask_bot(table, done)
            for observer in self.observers:
                observer(done, cut_off or set())

    async def exit(self, connection: Connection, room: str, cut_off: bool = False) -> None:
        """`cut_off` if the device fell silent, and so may have missed the last steps."""
        connection.tables.discard(room)
        async with self._stepping(room) as table:
            session = table.server.sessions.get(connection.id) if table.server else None
            table.drop(connection.id)
            done = await table.run(CafeServer.settle)
            self.follow_up(table, done, {session.key} if session and cut_off else None)

    # Other workers.

    def changed_elsewhere(self, room: str) -> None:
        if (table := self.loaded.get(room)) and not table.stale:
            table.stale = True
            self._tasks.spawn(self.run(room, CafeServer.settle))

    def all_changed_elsewhere(self) -> None:
        for room in list(self.loaded):
            self.changed_elsewhere(room)

    # Time.

    def after_outage(self) -> None:
        """Devices that stayed connected have let their clocks run on."""
        for room in self.loaded:
            self._tasks.spawn(self.run(room, CafeServer.resend_times))

    async def run_due(self) -> None:
        now = await self._clock.now()
        unsettled, self._unsettled = self._unsettled, set()
        await asyncio.gather(*(guarded(self._tick(room)) for room in unsettled))
        while await self._database.read(partial(tables.any_due, now=now)):
            take = partial(tables.take_due, now=now, until=now + BOT_LEASE_MS, most=DUE_AT_ONCE)
            if not (rooms := await self._database.write(take, NEVER_WAITS)):
                return
            await asyncio.gather(*(guarded(self._tick(room)) for room in rooms))

    async def _tick(self, room: str) -> None:
        cut_off: set[str] = set()
        dead: set[str] = set()

        def step(server: CafeServer, now: int) -> Outcome:
            attended = server.table.workers.items()
            cut_off.update(key for key, each in attended if dead.intersection(each))
            return server.settle(now, dead)

        async with self._stepping(room) as table:
            server = await table.load()
            named = {worker for each in server.table.workers.values() for worker in each}
            if named - self._clock.alive:  # read afresh: it may only be new
                dead = named - await self._database.read(workers.alive)
            done = await table.run(step, always=True)
            self.follow_up(table, done, cut_off)
            self._ask_bot(table, done)

    async def expire(self) -> None:
        old = partial(tables.delete_expired, now=await self._clock.now(), most=EXPIRED_AT_ONCE)
        while rooms := await self._database.write(old, NEVER_WAITS):
            for room in rooms:
                self.changed_elsewhere(room)

    # Bots. The worker that stored the last step asks for the next one.

    def _ask_bot(self, table: HostedTable, done: Done) -> None:
        ticket = done.server.bot_ticket
        if ticket and ticket != table.thinking and (task := done.server.bot_task(done.now)):
            table.thinking = task.ticket
            table.users += 1  # until `_play_bot` has begun
            self._tasks.spawn(self._play_bot(table, task, watched=bool(done.server.table.workers)))

    async def _play_bot(self, table: HostedTable, task: BotTask, watched: bool) -> None:
        async with self._kept(table.room):
            table.users -= 1
            pause = SHOT_PAUSE if task.job.view.action.startswith("shoot") else BOT_PAUSE
            try:
                thought = self.bots.choose(task.job)
                action, _ = await asyncio.gather(thought, asyncio.sleep(pause * watched))
                answer = BotAnswer(task.ticket, action)
                await self.run(table.room, lambda server, now: server.answer_bot(answer, now))
            finally:
                if table.thinking == task.ticket:
                    table.thinking = ""
