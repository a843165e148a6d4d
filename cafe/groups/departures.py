"""Takes those who are out of a group from its tables, and deletes a deleted group's.

A departure is a row, written with its cause. It is carried out at once, and again when it is
due: that covers a crash, and a device that was entering a table at that very moment.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import sqlalchemy
from sqlalchemy import delete, insert, select

from joodi.online.cafe.groups import NOT_MEMBER
from joodi.online.cafe.messages import Problem, Venue
from joodi.online.server import Outcome

from ..limits import Refusal
from ..referee import CafeServer, erasing
from ..referee.arranged import ArrangedState
from ..store import notices
from ..store.group_schema import departures
from ..store.schema import members as at_tables
from ..store.schema import tables
from ..tasks import guarded
from ..worker import Worker
from . import members

KINDS = ("group", "cup")
NOTICE = "departure"
AGAIN_MS = 10_000
POLL = 2.0  # s


class Departures:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._database, self._hosting = worker, worker.database, worker.hosting
        worker.on_notice[NOTICE] = lambda player: worker.tasks.spawn(self._shut_out(player))
        worker.on_missed_notices.append(lambda: worker.tasks.spawn(self._shut_all_out()))

    def start(self) -> None:
        self._worker.tasks.every(POLL, self.run_due)

    def add(self, db: sqlalchemy.Connection, group: str, player: str, now: int) -> None:
        """With no player, the group is deleted."""
        self.cancel(db, group, player)
        db.execute(insert(departures).values(group_id=group, player=player, due=now + AGAIN_MS))
        if player:
            notices.tell(db, NOTICE, self._worker.clock.worker, player)

    def cancel(self, db: sqlalchemy.Connection, group: str, player: str) -> None:
        db.execute(delete(departures).filter_by(group_id=group, player=player))

    def forget(self, db: sqlalchemy.Connection, player: str) -> None:
        db.execute(delete(departures).filter_by(player=player))

    async def run(self, group: str) -> None:
        """The group's, due or not."""
        query = select(departures.c.player).where(departures.c.group_id == group)
        for player in await self._database.read(lambda db: db.scalars(query).all()):
            await self._carry_out(group, player)

    async def run_due(self) -> None:
        query = select(departures).where(departures.c.due <= await self._worker.clock.now())
        for row in await self._database.read(lambda db: db.execute(query.limit(200)).all()):
            await guarded(self._finish(*row))

    async def _finish(self, group: str, player: str, due: int) -> None:
        await self._carry_out(group, player)
        done = delete(departures).filter_by(group_id=group, player=player, due=due)
        await self._database.write(lambda db: db.execute(done).rowcount)

    async def _carry_out(self, group: str, player: str) -> None:
        await self._shut_out(player)
        for room in await self._database.read(partial(_rooms, group=group, player=player)):
            if player:
                with suppress(Refusal):  # it has expired; or is busy, and is tried again when due
                    await self._hosting.run(room, partial(_dismiss, player))
            else:
                await self._database.write(partial(self._delete, room=room), room)
                self._hosting.changed_elsewhere(room)

    def _delete(self, db: sqlalchemy.Connection, room: str) -> None:
        db.execute(delete(tables).where(tables.c.id == room))
        notices.tell(db, "table", self._worker.clock.worker, room)

    async def _shut_out(self, player: str) -> None:
        """Their devices at this worker are sent no more, be they only waiting at a locked table."""
        for connection in list(self._worker.players.get(player, ())):
            if rooms := list(connection.tables):
                for room in await self._database.read(partial(_barred, player=player, rooms=rooms)):
                    connection.send(Problem(NOT_MEMBER, room))
                    await guarded(self._hosting.exit(connection, room))

    async def _shut_all_out(self) -> None:
        query = select(departures.c.player).distinct()
        for player in await self._database.read(lambda db: db.scalars(query).all()):
            await self._shut_out(player)


def _rooms(db: sqlalchemy.Connection, group: str, player: str) -> Sequence[str]:
    query = select(tables.c.id).where(tables.c.venue.in_([Venue(k, group).text for k in KINDS]))
    return db.scalars(
        query.join(at_tables).where(at_tables.c.player == player) if player else query
    ).all()


def _barred(db: sqlalchemy.Connection, player: str, rooms: list[str]) -> list[str]:
    own = members.groups_of(db, player)
    found = db.execute(select(tables.c.id, tables.c.venue).where(tables.c.id.in_(rooms)))
    venues = ((room, Venue.read(text or "")) for room, text in found)
    return [room for room, venue in venues if venue.kind in KINDS and venue.id not in own]


def _dismiss(player: str, server: CafeServer, now: int) -> Outcome:
    """As if they had left, which loses a match of two. They are not told how it ends."""
    table = server.table
    if isinstance(table, ArrangedState):
        table.give_up_on(player)
    for key in [key for key, each in table.players.items() if each == player]:
        erasing.dismiss(table, key, now)
        if table.live:
            table.filed.append(key)
    return server.settle(now)
