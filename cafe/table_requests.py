"""Answers the requests about tables."""

from __future__ import annotations

import os
from contextlib import nullcontext
from functools import partial

from joodi.engines.core import IllegalAction, RecordError
from joodi.engines.core.registry import rules_for
from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.groups import GoToTable
from joodi.online.cafe.table import UPDATE
from joodi.online.cafe.wire import VIEWS_VERSION, proof_text, table_wire
from joodi.online.server import Outcome
from joodi.online.server.outcome import TableEvent

from . import metrics
from .connection import Connection
from .limits import Refusal
from .referee import CafeServer, TableSetup, erasing
from .referee.venues import SERVERS
from .sodium import Sodium
from .store import tables
from .worker import Worker

FINISHED = ("over", "closed", "removed")  # standings that leave room for another table


class TableRequests:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._hosting = worker, worker.hosting
        self._limits = worker.settings.limits
        worker.handlers |= {
            c.Open: self.open,
            c.Enter: self.enter,
            c.Exit: self.exit,
            c.ToTable: self.to_table,
            c.ListTables: self.list_tables,
        }
        worker.erasers.append(self.erase)

    async def open(self, connection: Connection, request: c.Open) -> None:
        check_proof(connection, request)
        venue = c.Venue("group", request.group) if request.group else c.Venue()
        await self._check_access(connection.player, venue)
        try:
            version = rules_for(request.game, request.seats, request.options).version
            setup = TableSetup(request.table, request.game, version, os.urandom(32), venue)
            worker = self._worker.clock.worker
            kind = SERVERS[venue.kind]
            server = kind.new(setup, worker, request.seats, request.options, request.timer)
        except (RecordError, IllegalAction):
            raise Refusal("bad_setup") from None
        await self.check_room_for(connection.player, request.table)
        if not self._worker.usage.address_tables.allows(connection.address):
            raise Refusal("too_many_tables")
        async with self._hosting.locked(request.table) as table:
            owner = request.key, connection.player, request.name
            await table.create(server, lambda new, now: new.seat_owner(*owner, now))

    async def enter(self, connection: Connection, request: c.Enter) -> None:
        check_proof(connection, request)
        room, hello = request.table, table_wire(1).decode_request(request.hello, "")
        if request.views != VIEWS_VERSION:
            raise Refusal(UPDATE)
        if not isinstance(hello, c.CafeHello):
            raise Refusal("unreadable")
        if len(connection.tables | {room}) > self._limits.tables_per_connection:
            raise Refusal("too_many_tables")
        if hello.joining:
            await self.check_room_for(connection.player, room)

        def step(server: CafeServer, now: int) -> Outcome:
            return server.enter(connection.id, request.key, connection.player, hello, now)

        async with self._hosting.locked(room) as table:
            table.stale |= self._worker.database.shared  # the device may have seen more elsewhere
            await self._check_access(connection.player, (await table.load()).setup.venue)
            table.connections[connection.id] = connection
            try:
                done = await table.run(step)
            except BaseException:
                if room not in connection.tables:
                    table.drop(connection.id)
                raise
            connection.tables.add(room)
            setup = done.server.setup
            connection.send(c.Entered(room, request.ticket, setup.rules, setup.venue.text))
            self._hosting.follow_up(table, done)

    async def exit(self, connection: Connection, request: c.Exit) -> None:
        if request.table in connection.tables:
            await self._hosting.exit(connection, request.table, request.unseen)

    async def to_table(self, connection: Connection, request: c.ToTable) -> None:
        if request.table not in connection.tables:
            raise Refusal("not_entered")
        message = table_wire(1).decode_request(request.message, "")  # no request names the rules
        with metrics.ACTIONS.time() if isinstance(message, m.Act) else nullcontext():
            await self._hosting.run(
                request.table, lambda server, now: server.hear(connection.id, message, now)
            )

    async def list_tables(self, connection: Connection, _: c.ListTables) -> None:
        player, now = connection.player, await self._worker.clock.now()
        found = await self._worker.database.read(partial(tables.listed_tables, player=player))
        listed = [
            each.summary.listed(each.room, each.game, player, each.changed, now) for each in found
        ]
        connection.send(c.MyTables(sorted(listed, key=lambda each: each.standing not in c.CALLS)))

    async def erase(self, player: str) -> None:
        for room in await self._worker.database.read(partial(tables.all_tables, player=player)):
            await self._erase_at(room, player)

    async def _erase_at(self, room: str, player: str) -> None:
        keys: list[str] = []

        def step(server: CafeServer, now: int) -> Outcome:
            keys[:] = [key for key, each in server.table.players.items() if each == player]
            for key in keys:
                erasing.dismiss(server.table, key, now)
            server.table.forget(player)
            return server.settle(now)

        def rewrite(events: list[TableEvent]) -> list[TableEvent]:
            return erasing.without(keys, events)

        async with self._hosting.locked(room) as table:
            try:
                self._hosting.follow_up(table, await table.run(step, rewrite=rewrite))
            except Refusal as refusal:
                if refusal.reason != c.EXPIRED:
                    raise
            table.server = None  # it still has the name

    async def _check_access(self, player: str, venue: c.Venue) -> None:
        if kind := self._worker.venues.kinds.get(venue.kind):
            await kind.check_access(player, venue)
        elif venue.kind:
            raise Refusal("bad_setup")

    async def check_room_for(self, player: str, room: str) -> None:
        found = await self._worker.database.read(partial(tables.listed_tables, player=player))
        unfinished = [each.room for each in found if each.summary.standings[player] not in FINISHED]
        if len(set(unfinished) - {room}) >= self._limits.tables_per_key:
            raise Refusal("too_many_tables")


def check_proof(connection: Connection, request: c.Open | c.Enter | GoToTable) -> None:
    """Whoever holds a table's key gets its hand, so it must be this player's own."""
    text = proof_text(request.table, connection.player)
    if not Sodium().verify(bytes.fromhex(request.key), text, bytes.fromhex(request.proof)):
        raise Refusal("not_your_key")
