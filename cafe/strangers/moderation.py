"""Carries out, in a running worker, what the operator's commands have written."""

from __future__ import annotations

from functools import partial

import sqlalchemy
from sqlalchemy import delete, func, select

from joodi.online.cafe import messages as c
from joodi.online.cafe.strangers import BANNED
from joodi.online.messages import Request
from joodi.online.server import Outcome

from ..connection import Connection
from ..limits import Refusal
from ..referee import CafeServer, erasing
from ..referee.arranged import ArrangedState
from ..store import tables
from ..store.database import LAST
from ..worker import Worker
from .names import look_of
from .schema import bans, clearings

POLL = 1.0  # s
OPEN_TO_THE_BANNED = (c.Erase, c.Unsubscribe)


class Moderation:
    def __init__(self, worker: Worker) -> None:
        self._worker, self._database = worker, worker.database
        self._banned: frozenset[str] = frozenset()
        self._stamp: object = None  # of the bans that were read
        worker.on_request.append(self._check)

    async def start(self) -> None:
        await self._read_bans()
        self._worker.tasks.every(POLL, self._read_bans)
        self._worker.tasks.every(POLL, self._clear_names)

    def _check(self, connection: Connection, request: Request) -> None:
        if connection.player in self._banned and not isinstance(request, OPEN_TO_THE_BANNED):
            raise Refusal(BANNED)

    async def _read_bans(self) -> None:
        latest = select(func.count(), func.max(bans.c.at))
        if (stamp := await self._database.read(lambda db: db.execute(latest).one())) == self._stamp:
            return
        keys = select(bans.c.player)
        banned = frozenset(await self._database.read(lambda db: db.scalars(keys).all()))
        changed, self._banned, self._stamp = banned ^ self._banned, banned, stamp
        for player in changed:  # their devices come back, and learn how things stand
            for connection in self._worker.players.get(player, ()):
                connection.close()

    async def _clear_names(self) -> None:
        """Two workers may do the same one, to no harm."""
        due = await self._database.read(lambda db: db.execute(select(clearings)).all())
        for player, look in due:
            for room in await self._database.read(partial(tables.all_tables, player=player)):
                await self._clear_at(room, player, look)
            await self._database.write(partial(_done, player=player, look=look), LAST)

    async def _clear_at(self, room: str, player: str, look: str) -> None:
        keys: list[str] = []

        def step(server: CafeServer, now: int) -> Outcome:
            keys[:] = _clear(server, player, look)
            return server.settle(now)

        async with self._worker.hosting.locked(room) as table:
            done = await table.run(step, rewrite=lambda events: erasing.without(keys, events))
            self._worker.hosting.follow_up(table, done)
            table.server = None  # it still has the name


def _clear(server: CafeServer, player: str, look: str) -> list[str]:
    """Returns the player's keys at this table, if they bore the name here."""
    table, found = server.table, False
    if isinstance(table, ArrangedState):
        for seat, each in enumerate(table.reserved):
            if each.player == player and look_of(each.name) == look:
                table.reserved[seat], found = each._replace(name=""), True
    keys = [key for key, each in table.players.items() if each == player]
    if table.live:  # the player may have left since
        seats = zip(table.live.journal.terms.keys, table.live.journal.terms.players)
        found |= any(key in keys and look_of(each.name) == look for key, each in seats)
    for person in filter(None, map(table.lobby.people.get, keys)):
        if found or look_of(person.name) == look:
            person.name, found = "", True
    return keys if found else []


def _done(connection: sqlalchemy.Connection, player: str, look: str) -> None:
    connection.execute(delete(clearings).filter_by(player=player, look=look))
