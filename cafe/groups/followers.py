"""The devices that follow groups at this worker. Each is sent what has changed for it."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field

import sqlalchemy

from joodi.online.cafe import groups as g

from ..connection import Connection
from ..store import notices
from ..store.database import LAST, StorageError
from ..store.results import lock_venues
from ..worker import Worker
from . import members, snapshot

NOTICE = "group"
PAUSE = 0.1  # s between a group's snapshots, in which changes gather
RETRY = 1.0  # s
REFRESH = 3_600.0  # s; time alone hides a deserted table, and a follower keeps the group


@dataclass
class _Follower:
    sent: g.Snapshot | None = None
    erasures: int | None = None
    heard: int = 0


@dataclass
class _Followed:
    followers: dict[Connection, _Follower] = field(default_factory=dict)
    stored: frozenset[str] | None = None  # the players whom the database has as here
    untold: bool = False  # whether the other workers have yet to hear of a change
    changed: asyncio.Event = field(default_factory=asyncio.Event)


class Followers:
    def __init__(self, worker: Worker) -> None:
        self.parts: dict[str, snapshot.Part] = {}
        self._worker = worker
        self._groups: dict[str, _Followed] = {}
        self._alive = worker.clock.alive
        worker.on_notice[NOTICE] = self.changed
        worker.on_missed_notices.append(self._all_changed)
        worker.on_close.append(self._closed)

    def start(self) -> None:
        self._worker.tasks.every(RETRY, self._check_workers)
        self._worker.tasks.every(REFRESH, self._renew)

    def follow(self, connection: Connection, group: str) -> None:
        self._wake(group).followers[connection] = _Follower()

    def unfollow(self, connection: Connection, group: str) -> None:
        if (followed := self._groups.get(group)) and followed.followers.pop(connection, None):
            followed.changed.set()

    def changed(self, group: str) -> None:
        """The other workers have been told."""
        if followed := self._groups.get(group):
            followed.changed.set()

    def changed_here(self, group: str) -> None:
        """The other workers have not."""
        if self._worker.database.shared:
            self._wake(group).untold = True
        self.changed(group)

    def _wake(self, group: str) -> _Followed:
        if not (followed := self._groups.get(group)):
            followed = self._groups[group] = _Followed(stored=frozenset())
            self._worker.tasks.spawn(self._serve(group, followed))
        followed.changed.set()
        return followed

    def _all_changed(self) -> None:
        for followed in self._groups.values():
            followed.changed.set()

    async def _closed(self, connection: Connection) -> None:
        for group in list(self._groups):
            self.unfollow(connection, group)

    async def _check_workers(self) -> None:
        """Those who were here through a worker that has died are here no longer."""
        before, self._alive = self._alive, self._worker.clock.alive
        if before - self._alive:
            self._all_changed()

    async def _renew(self) -> None:
        for followed in self._groups.values():
            followed.stored = None
        self._all_changed()

    async def _serve(self, group: str, followed: _Followed) -> None:
        try:
            while followed.followers or followed.changed.is_set():
                await followed.changed.wait()
                followed.changed.clear()
                try:
                    await self._store(group, followed)
                    await self._send(group, followed)
                except StorageError:
                    followed.changed.set()
                    await asyncio.sleep(RETRY)
                await asyncio.sleep(PAUSE)
        finally:
            del self._groups[group]
            for connection in followed.followers:  # after a fault; they will ask again
                connection.close()

    async def _store(self, group: str, followed: _Followed) -> None:
        players = frozenset(each.player for each in followed.followers)
        moved, worker = players != followed.stored, self._worker.clock.worker
        if not (moved or followed.untold):
            return

        def write(db: sqlalchemy.Connection) -> None:
            if moved:
                lock_venues(db)
                members.set_here(db, group, worker, players, now)
            notices.tell(db, NOTICE, worker, group)

        followed.stored, followed.untold = None, False
        now = await self._worker.clock.now()
        await self._worker.database.write(write, LAST)
        followed.stored = players

    async def _send(self, group: str, followed: _Followed) -> None:
        if not (followers := dict(followed.followers)):
            return

        def heard(erasures: int) -> int:
            return min(e.heard if e.erasures == erasures else 0 for e in followers.values())

        now = await self._worker.clock.now()
        found = await self._worker.database.read(
            lambda db: snapshot.read(db, group, heard, self.parts, now)
        )
        for connection, follower in followers.items():
            if followed.followers.get(connection) is not follower:
                continue
            if found and (member := found.members.get(connection.player)):
                _update(connection, follower, found, member)
            else:
                connection.send(g.OutOfGroup(group))
                self.unfollow(connection, group)


def _update(
    connection: Connection, follower: _Follower, found: snapshot.Reading, member: members.Member
) -> None:
    if (seen := found.seen_by(member)) != follower.sent:
        follower.sent = seen
        connection.send(seen)
    if whole := follower.erasures != found.erasures:
        follower.erasures, follower.heard = found.erasures, 0
    lines = tuple(each for each in found.lines if each.number > follower.heard)
    if lines or whole:
        follower.heard = lines[-1].number if lines else 0
        connection.send(g.Lines(seen.group, lines, whole))
