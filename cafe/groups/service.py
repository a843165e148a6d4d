"""What the requests about groups, and other features, do to a group."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

import sqlalchemy

from joodi.online.cafe import groups as g
from joodi.online.cafe.messages import Venue

from .. import metrics
from ..connection import Connection
from ..hosted import Done
from ..limits import Refusal
from ..store import notices
from ..store.database import LAST, Query, StorageError
from ..store.results import Uncounted, lock_venues
from ..tasks import guarded
from ..venues import Afterwards, VenueKind
from ..worker import Worker
from . import members, records
from .departures import Departures
from .followers import NOTICE, Followers
from .members import Member

T = TypeVar("T")
EXPIRE_EVERY = 600.0  # s

Handler = Callable[[Connection, Any], Awaitable[g.Answer | None]]


class Groups:
    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.followers, self.departures = Followers(worker), Departures(worker)
        self.parts = self.followers.parts  # by name, queries whose results go in each snapshot
        # Queries, in the same transaction and under `lock_venues`. Each also takes the time.
        self.on_departure: list[Callable[[sqlalchemy.Connection, str, Member, int], None]] = []
        self.on_erase: list[Callable[[sqlalchemy.Connection, str, Member, int], None]] = []
        self.on_delete: list[Callable[[sqlalchemy.Connection, str, int], None]] = []
        worker.venues.kinds["group"] = VenueKind(self.check_access, self._count_result)
        worker.hosting.observers.append(self._table_changed)
        worker.erasers.append(self._erase)

    def start(self) -> None:
        self.followers.start()
        self.departures.start()
        self.worker.tasks.every(EXPIRE_EVERY, self.expire)

    def handle(self, handlers: dict[type[g.Ticketed], Handler]) -> None:
        """Each request is answered: as its handler says, else `Accepted` or `Declined`."""
        for kind, handler in handlers.items():
            self.worker.handlers[kind] = partial(_answer, handler)

    async def member(self, group: str, player: str) -> Member:
        """Raises Refusal unless the player is in the group."""
        return await self.worker.database.read(lambda db: members.member(db, group, player))

    async def check_access(self, player: str, venue: Venue) -> None:
        await self.member(venue.id, player)

    async def change(self, group: str, query: Query[T]) -> T:
        """Run a query under `lock_venues`, and show its result to all who follow the group.

        It may raise Refusal, and has then written nothing.
        """

        def write(db: sqlalchemy.Connection) -> T | Refusal:
            lock_venues(db)
            try:
                with db.begin_nested():  # the other writes of this commit stand
                    result = query(db)
            except Refusal as refusal:
                return refusal
            self.announce(db, group)
            return result

        if isinstance(result := await self.worker.database.write(write, LAST), Refusal):
            raise result
        self.followers.changed(group)
        return result

    def announce(self, db: sqlalchemy.Connection, group: str) -> Afterwards:
        """For a write that `change` does not run. Await what it returns after the commit."""
        notices.tell(db, NOTICE, self.worker.clock.worker, group)

        async def afterwards() -> None:
            self.followers.changed(group)

        return afterwards

    def depart(self, db: sqlalchemy.Connection, group: str, member: Member, now: int) -> None:
        """Within `change`; then await `departures.run`. The last to go deletes the group."""
        members.set_member(db, group, member.number, active=False)
        self.departures.add(db, group, member.player, now)
        if not (others := members.active(db, group)):
            self._delete(db, group, now)
            return
        if member.owner:
            members.set_group(db, group, owner=others[0].number)
        for hook in self.on_departure:
            hook(db, group, member, now)

    async def expire(self) -> None:
        now = await self.worker.clock.now()

        def delete(group: str, db: sqlalchemy.Connection) -> None:
            if (found := members.read_group(db, group)) and found.expires <= now:
                self._delete(db, group, now)

        while old := await self.worker.database.read(partial(members.expired, now=now)):
            for group in old:
                await self.change(group, partial(delete, group))

    def _delete(self, db: sqlalchemy.Connection, group: str, now: int) -> None:
        for hook in self.on_delete:
            hook(db, group, now)
        members.delete_group(db, group)
        self.departures.add(db, group, "", now)

    async def _erase(self, player: str) -> None:
        """It runs after the tables' eraser, which has taken the player from every table."""
        now = await self.worker.clock.now()

        def erase(group: str, db: sqlalchemy.Connection) -> None:
            for member in [each for each in members.everyone(db, group) if each.player == player]:
                if member.active:
                    self.depart(db, group, member, now)
                if members.read_group(db, group):
                    for hook in self.on_erase:
                        hook(db, group, member, now)
                    members.erase(db, group, member.number)

        own = partial(members.groups_of, player=player, former_too=True)
        for group in await self.worker.database.read(own):
            await self.change(group, partial(erase, group))
            await guarded(self.departures.run(group))
        await self.worker.database.write(partial(self.departures.forget, player=player))

    def _count_result(self, db: sqlalchemy.Connection, taken: Uncounted) -> Afterwards:
        records.record_match(db, taken)
        return self.announce(db, taken.venue.id)

    def _table_changed(self, done: Done, _: set[str]) -> None:
        venue, before, after = done.server.setup.venue, done.before, done.after
        same = before and (before.shown, before.timer) == (after.shown, after.timer)
        if venue.kind == "group" and not same:
            self.followers.changed_here(venue.id)


async def _answer(handler: Handler, connection: Connection, request: g.Ticketed) -> None:
    try:
        connection.send(await handler(connection, request) or g.Accepted(request.ticket))
    except (Refusal, StorageError) as error:
        reason = error.reason if isinstance(error, Refusal) else "storage"
        metrics.REFUSALS.labels(reason).inc()
        connection.send(g.Declined(request.ticket, reason))
