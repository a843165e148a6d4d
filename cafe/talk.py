"""Typed talk at a table."""

from __future__ import annotations

from collections.abc import Callable

from joodi.online.cafe.talk import STRANGERS, Write, Written, among_friends
from joodi.online.server import Outcome

from . import metrics
from .connection import Connection
from .limits import Refusal
from .referee import CafeServer
from .store.database import StorageError
from .worker import Worker

MINUTE = 60  # s


async def as_friend(
    worker: Worker, connection: Connection, room: str, act: Callable[[CafeServer, str], str]
) -> str:
    """`act` for someone who is at a friends' table, given their key. Blank, or why not."""
    reason = ""

    def step(server: CafeServer, now: int) -> Outcome:
        nonlocal reason
        key = server.sessions[connection.id].key
        if not among_friends(server.setup.venue):
            reason = STRANGERS
        elif server.table.closed or key not in server.table.lobby.people:
            reason = "not_at_table"
        else:
            reason = act(server, key)
        return server.settle(now)

    try:
        if room not in connection.tables:
            raise Refusal("not_entered")
        await worker.hosting.run(room, step)
    except Refusal as refusal:
        reason = refusal.reason
    except StorageError:
        reason = "storage"
    return reason


def counted(reason: str) -> str:
    """For a refusal that goes back in a feature's own reply."""
    if reason:
        metrics.REFUSALS.labels(reason).inc()
    return reason


class TableTalk:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._lines = worker.usage.rate(worker.settings.limits.lines_per_key, MINUTE)
        worker.handlers[Write] = self.write

    async def write(self, connection: Connection, request: Write) -> None:
        def say(server: CafeServer, key: str) -> str:
            if not any((each.key, each.id) == (key, request.id) for each in server.table.talk):
                server.table.say(key, request.text, typed=True, id_=request.id)
            return ""

        if not request.text:
            reason = "unreadable"
        elif not self._lines.allows(connection.player):
            reason = "too_fast"
        else:
            reason = await as_friend(self._worker, connection, request.table, say)
        connection.send(Written(request.id, counted(reason)))
