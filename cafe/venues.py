"""Tables that belong to something: a group, a cup, or the pairing of strangers."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

import sqlalchemy
from sqlalchemy.exc import InterfaceError, OperationalError

from joodi.engines.core import Value
from joodi.engines.core.registry import rules_for
from joodi.online.cafe.messages import Venue
from joodi.online.cafe.wire import ID_SIZE

from .clock import Clock
from .hosted import first_append
from .referee import TableSetup
from .referee.arranged import ArrangedServer, Reservation
from .referee.venues import SERVERS
from .settings import Settings
from .store import results, tables
from .store.database import LAST, Database
from .tasks import guarded, log_fault

Afterwards = Callable[[], Awaitable[None]]


class VenueKind(NamedTuple):
    # Raises Refusal unless this player may open or enter a table of the venue.
    check_access: Callable[[str, Venue], Awaitable[None]]
    # A query, run once for each result, under `lock_venues`. What it returns runs after the commit.
    count_result: Callable[[sqlalchemy.Connection, results.Uncounted], Afterwards | None]


class Arrangement(NamedTuple):
    venue: Venue
    game: str
    options: dict[str, Value]
    timer: int
    seats: Sequence[Reservation]
    start_by: int


class Venues:
    def __init__(self, settings: Settings, database: Database, clock: Clock) -> None:
        self.kinds: dict[str, VenueKind] = {}
        self._settings, self._database, self._clock = settings, database, clock
        self._counting = asyncio.Lock()
        # Results that met a fault. They stay stored for the next start, and hold up no others.
        self._set_aside: tuple[int, ...] = ()

    def arrange(self, connection: sqlalchemy.Connection, plan: Arrangement, now: int) -> str:
        """A query that opens a table, so that it commits with its cause. Returns the table's id."""
        version = rules_for(plan.game, len(plan.seats), plan.options).version
        setup = TableSetup(
            os.urandom(ID_SIZE).hex(), plan.game, version, os.urandom(32), plan.venue
        )
        worker = self._clock.worker
        server = SERVERS[plan.venue.kind].new(
            setup, worker, len(plan.seats), plan.options, plan.timer
        )
        assert isinstance(server, ArrangedServer)
        server.table.reserved, server.table.start_by = list(plan.seats), plan.start_by
        tables.append(connection, first_append(server, now, self._settings.idle_days), worker)
        return setup.room

    async def count_results(self) -> None:
        """Returns once all that were waiting have been counted."""
        async with self._counting:
            while await self._database.read(self._oldest) is not None:
                count = partial(self._count_one, now=await self._clock.now())
                if afterwards := await self._database.write(count, LAST):
                    await guarded(afterwards())

    def _oldest(self, connection: sqlalchemy.Connection) -> int | None:
        return results.oldest(connection, self._set_aside)

    def _count_one(self, connection: sqlalchemy.Connection, now: int) -> Afterwards | None:
        results.lock_venues(connection)
        if (id_ := self._oldest(connection)) is None:
            return None
        try:
            with connection.begin_nested():
                taken = results.take(connection, id_, now)
                return self.kinds[taken.venue.kind].count_result(connection, taken)
        except (OperationalError, InterfaceError):
            raise  # the database is at fault, and not this result
        except Exception as error:
            log_fault(error)
            self._set_aside += (id_,)
            return None
