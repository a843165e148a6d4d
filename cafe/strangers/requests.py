"""Plugs matches with strangers into a worker, and answers all but the search itself."""

from __future__ import annotations

from functools import partial

import sqlalchemy
from sqlalchemy import delete

from joodi.online.cafe import messages as c
from joodi.online.cafe import strangers as s
from joodi.online.server import Outcome

from ..connection import Connection
from ..hosted import DAY_MS
from ..limits import Refusal
from ..referee import CafeServer
from ..referee.arranged import Reservation
from ..referee.strangers import StrangersState
from ..store.database import LAST
from ..store.results import lock_venues
from ..venues import VenueKind
from ..worker import Worker
from . import blocks, names, queue, ratings, schema
from .moderation import Moderation
from .searches import Searches

HOUSEKEEPING = 60.0  # s


class StrangerRequests:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._database = worker, worker.database
        self._searches, self._moderation = Searches(worker), Moderation(worker)
        worker.venues.kinds[s.VENUE] = VenueKind(_table_decides, ratings.count_result)
        worker.handlers |= {
            s.Seek: self._searches.seek,
            s.StopSeeking: self._searches.stop,
            s.AskPools: self.tell_pools,
            s.Unblock: self.unblock,
            s.AskCompany: self.tell_company,
            s.Mute: self.mute,
            s.Block: self.block,
        }
        worker.on_close.append(self._searches.closed)
        worker.erasers.insert(0, self._searches.erase)  # so that no new table opens meanwhile
        worker.erasers.append(self.erase)

    async def start(self) -> None:
        """Once the worker has."""
        await self._moderation.start()
        await self._searches.start()
        self._worker.tasks.every(HOUSEKEEPING, self._keep_house)

    async def tell_pools(self, connection: Connection, _: object) -> None:
        player, at = connection.player, await self._searches.viewpoint()

        def read(db: sqlalchemy.Connection) -> s.Pools:
            waiting, skills = queue.others_waiting(db, player, at), ratings.of_players(db, [player])
            rated = {pool: each.rating for (_, pool), each in skills.items()}
            pools = (s.PoolState(each, waiting.get(each, 0), rated.get(each)) for each in s.POOLS)
            return s.Pools(tuple(pools), tuple(blocks.of_player(db, player).values()))

        connection.send(await self._database.read(read))

    async def unblock(self, connection: Connection, request: s.Unblock) -> None:
        remove = partial(blocks.remove, player=connection.player, number=request.number)
        await self._database.write(remove, LAST)
        await self.tell_pools(connection, request)

    async def tell_company(
        self, connection: Connection, request: s.AskCompany | s.Mute | s.Block
    ) -> None:
        player, room = connection.player, request.room
        async with self._worker.hosting.locked(room) as hosted:
            server = await hosted.load()
            table, seat = _seated(server, player)
            players, pool = [each.player for each in table.reserved], server.setup.venue.id
            muted = tuple(other for own, other in table.muted if own == seat)
        await self._worker.venues.count_results()

        def read(db: sqlalchemy.Connection) -> s.Company:
            known, blocked = ratings.of_players(db, players), blocks.of_player(db, player)
            skills = [known.get((each, pool), ratings.Skill()) for each in players]
            return s.Company(
                room,
                tuple(skill.rating if each else None for each, skill in zip(players, skills)),
                muted,
                tuple(at for at, each in enumerate(players) if each in blocked),
                skills[seat].last_change if skills[seat].last_table == room else None,
            )

        connection.send(await self._database.read(read))

    async def mute(self, connection: Connection, request: s.Mute) -> None:
        await self._mute(connection.player, request)
        await self.tell_company(connection, request)

    async def block(self, connection: Connection, request: s.Block) -> None:
        player, (other, name) = connection.player, await self._mute(connection.player, request)
        if other:
            block = partial(blocks.set_block, player=player, other=other, name=name, on=request.on)
            await self._database.write(block, LAST)
        await self.tell_company(connection, request)

    async def _mute(self, player: str, request: s.Mute | s.Block) -> Reservation:
        def step(server: CafeServer, now: int) -> Outcome:
            table, seat = _seated(server, player)
            if request.seat == seat or request.seat >= len(table.reserved):
                raise Refusal("unreadable")
            table.mute(seat, request.seat, request.on)
            return server.settle(now)

        async with self._worker.hosting.locked(request.room) as hosted:
            _seated(await hosted.load(), player)  # a step that fails costs the table its copy
            done = await hosted.run(step)
            self._worker.hosting.follow_up(hosted, done)
            return _seated(done.server, player)[0].reserved[request.seat]

    async def erase(self, player: str) -> None:
        """All but a ban."""

        def run(db: sqlalchemy.Connection) -> None:
            lock_venues(db)
            for table in (schema.ratings, schema.blocks, schema.names, schema.clearings):
                db.execute(delete(table).filter_by(player=player))
            db.execute(delete(schema.blocks).filter_by(blocked=player))

        await self._worker.venues.count_results()  # or one that waits would rate them again
        await self._database.write(run, LAST)

    async def _keep_house(self) -> None:
        self._searches.forget_idle()
        old = await self._worker.clock.now() - DAY_MS * self._worker.settings.idle_days
        await self._database.write(partial(names.delete_older, than=old), LAST)


async def _table_decides(player: str, venue: c.Venue) -> None:
    """It lets in only those for whom it has a seat."""


def _seated(server: CafeServer, player: str) -> tuple[StrangersState, int]:
    table = server.table
    if not isinstance(table, StrangersState) or (seat := table.seat_of(player)) is None:
        raise Refusal("not_entered")
    return table, seat
