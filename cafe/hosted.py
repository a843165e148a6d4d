"""One table in this worker's memory: a copy of its log, and the devices that follow it here.

A step runs on the copy, and is then appended unless another worker came first. If so, or if the
database fails, the copy is thrown away. No transaction is open while the rules run.
"""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from joodi.online.cafe.messages import EXPIRED, FromTable
from joodi.online.server import Outcome
from joodi.online.server.outcome import TableEvent
from joodi.online.wire import Json

from . import metrics
from .clock import Clock
from .connection import Connection
from .limits import Refusal
from .referee import CafeServer
from .referee.results import result_in
from .referee.session import CafeSession
from .referee.summary import Summary, summary_of
from .referee.venues import SERVERS
from .store import tables
from .store.database import Database
from .store.log_format import REWRITTEN, Row, read_row, write_rows

DAY_MS = 86_400_000
BOT_LEASE_MS = 15_000  # after so long, any worker asks for a bot's action again
PER_FRAME = 100  # messages. A device takes one long frame on a slow network for silence
TRIES = 8
BUSY = "busy"  # other workers came first every time

Step = Callable[[CafeServer, int], Outcome]  # may run again, on a newer copy
Rewrite = Callable[[list[TableEvent]], list[TableEvent]]


class Done(NamedTuple):
    """A step that has been stored."""

    server: CafeServer
    outcome: Outcome
    now: int
    before: Summary | None
    after: Summary


class HostedTable:
    def __init__(self, room: str, database: Database, clock: Clock, idle_days: int) -> None:
        self.room = room
        self.connections: dict[str, Connection] = {}
        self.lock = asyncio.Lock()
        self.users = 0  # steps and bots that are waiting or at work
        self.thinking = ""  # the ticket of the bot's job that this worker has taken
        self.stale = False  # whether another worker may have appended
        self.server: CafeServer | None = None
        self._database, self._clock, self._idle_days = database, clock, idle_days
        self._sessions: dict[str, CafeSession] = {}  # as of all that was sent
        self._length = 0
        self._summary: Summary | None = None
        self._members: dict[str, bool] = {}

    async def create(self, server: CafeServer, step: Step) -> Done | None:
        """None if there is such a table already."""
        if self.server:
            return None
        self.server, self._length, self._summary, self._members = server, 0, None, {}
        return await self._try(server, step, always=True)

    async def run(
        self,
        step: Step,
        always: bool = False,
        rewrite: Rewrite | None = None,
    ) -> Done:
        """With the lock held. Raises StorageError or Refusal, and has then changed nothing.

        `always` stores when the table is next due even if it has not changed. `rewrite` gives
        a log to replace the whole one, the step's events included.
        """
        for _ in range(TRIES):
            if rewrite:
                self.server = None
            server, read = await self._caught_up()
            whole = partial(_rewritten, rewrite, read) if rewrite else None
            if done := await self._try(server, step, always, whole):
                return done
            metrics.CONFLICTS.inc()
        raise Refusal(BUSY)

    async def load(self) -> CafeServer:
        return (await self._caught_up())[0]

    def send(self, outcome: Outcome) -> None:
        assert self.server
        batches: dict[str, list[Json]] = defaultdict(list)
        for to, reply in outcome.messages:
            batches[to].append(self.server.config.wire.encode(reply))
        for to, messages in batches.items():
            if connection := self.connections.get(to):
                for at in range(0, len(messages), PER_FRAME):
                    connection.send(FromTable(self.room, messages[at : at + PER_FRAME]))

    def drop(self, connection: str) -> None:
        """The others hear of it at the next step."""
        self.connections.pop(connection, None)
        self._sessions.pop(connection, None)

    async def _caught_up(self) -> tuple[CafeServer, list[TableEvent]]:
        """The copy, and the events that had to be read for it."""
        if self.server and not self.stale:
            return self.server, []
        server, self.server, self.stale = self.server, None, False
        after = self._length if server else 0
        log = await self._database.read(lambda db: tables.read_log(db, self.room, after))
        if not log:
            raise Refusal(EXPIRED)
        rewritten = any(row.kind == REWRITTEN for row in log.rows)
        events = [read_row(row) for row in log.rows if row.kind != REWRITTEN]
        if server and not rewritten:
            server.catch_up(events)
        else:
            server = SERVERS[log.setup.venue.kind].load(log.setup, self._clock.worker, events)
        self.server, self._length = server, log.length
        self._note(server, summary_of(server.table))
        return server, events

    async def _try(
        self,
        server: CafeServer,
        step: Step,
        always: bool,
        rewrite: Rewrite | None = None,
    ) -> Done | None:
        self.server = None  # unless all goes well
        now, match = await self._clock.now(), server.table.lobby.match
        server.sessions = {to: each.copy() for to, each in self._sessions.items()}
        was_closed = server.table.closed
        outcome, before = step(server, now), self._summary
        rows = write_rows(outcome.events, match)
        if rewrite:
            rows = [Row(REWRITTEN, None, ""), *write_rows(rewrite(outcome.events), None)]
        summary = summary_of(server.table) if rows or not before else before
        if rows or always:
            counted = server.setup.venue.kind
            result = result_in(server.table, outcome.events, was_closed) if counted else None
            change = _append(server, rows, summary, outcome, now, self._idle_days, self._members)
            change, worker = change._replace(after=self._length, result=result), self._clock.worker
            if not await self._database.write(
                lambda db: tables.append(db, change, worker), self.room
            ):
                return None
        self.server, self._length = server, self._length + len(rows)
        self._sessions = {
            to: each for to, each in server.sessions.items() if to in self.connections
        }
        self._note(server, summary)
        return Done(server, outcome, now, before, summary)

    def _note(self, server: CafeServer, summary: Summary) -> None:
        self._summary, self._members = summary, _members(server, summary)


def first_append(server: CafeServer, now: int, idle_days: int) -> tables.Append:
    """Of a table that is in no worker's memory."""
    outcome, summary = server.settle(now), summary_of(server.table)
    return _append(server, write_rows(outcome.events, None), summary, outcome, now, idle_days, {})


def _append(
    server: CafeServer,
    rows: list[Row],
    summary: Summary,
    outcome: Outcome,
    now: int,
    idle_days: int,
    members_before: dict[str, bool],
) -> tables.Append:
    table, members = server.table, _members(server, summary)
    lease = [now + BOT_LEASE_MS] if server.bot_ticket else []
    changed = {player for player, _ in members.items() ^ members_before.items()}
    return tables.Append(
        setup=server.setup,
        after=0,
        rows=rows,
        summary=summary,
        workers={worker for each in table.workers.values() for worker in each},
        due=min([*outcome.deadlines, *lease], default=None),
        changed=now,
        expires=now + DAY_MS * (idle_days if summary.standings else 1),
        kept_matches=[table.lobby.match, *(each.referee.journal.id for each in table.finished)],
        members={player: members.get(player) for player in changed},
        result=None,
    )


def _rewritten(rewrite: Rewrite, old: list[TableEvent], new: list[TableEvent]) -> list[TableEvent]:
    return rewrite([*old, *new])


def _members(server: CafeServer, summary: Summary) -> dict[str, bool]:
    players = *server.table.players.values(), *server.table.reserved_for
    return {player: player in summary.standings for player in players}
