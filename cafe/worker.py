"""One process of the café: its connections, and the parts that answer them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

from joodi.online.cafe import messages as c
from joodi.online.messages import Request

from .clock import BEAT, Clock
from .connection import Connection
from .hosting import Hosting
from .limits import Usage
from .push import Notifier
from .push.table_calls import TableCalls
from .settings import Settings
from .store import notices
from .store.database import Database
from .tasks import Tasks
from .venues import Venues

DUE_POLL = 0.25  # s
RESULTS_POLL = 0.5  # s
HOUSEKEEPING = 5.0  # s

Handler = Callable[[Connection, Any], Awaitable[None]]  # may raise Refusal or StorageError


class Worker:
    """Each feature adds its own entries to `handlers`, `erasers` and the other lists."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.database)
        self.tasks = Tasks()
        self.clock = Clock(self.database, self.close_connections)
        self.usage = Usage(settings.limits)
        self.hosting = Hosting(settings, self.database, self.clock, self.tasks)
        self.clock.on_outage.append(self.hosting.after_outage)
        self.venues = Venues(settings, self.database, self.clock)
        self.connections: set[Connection] = set()
        self.players: dict[str, set[Connection]] = defaultdict(set)  # those that have signed in
        self.push = Notifier(settings, self.database, self.clock, self.tasks)
        self.push_key = ""
        self.stopping = False
        self.handlers: dict[type[Request], Handler] = {}
        self.erasers: list[Callable[[str], Awaitable[None]]] = []  # each takes a player
        self.on_sign_in: list[Callable[[str], Awaitable[None]]] = []  # each may raise Refusal
        self.on_request: list[Callable[[Connection, Request], None]] = []  # likewise
        self.on_close: list[Callable[[Connection], Awaitable[None]]] = []
        # By the first word of another worker's notice; each takes what the notice names.
        self.on_notice: dict[str, Callable[[str], None]] = {"table": self.hosting.changed_elsewhere}
        self.on_missed_notices: list[Callable[[], None]] = [self.hosting.all_changed_elsewhere]

    async def start(self) -> None:
        self.database.migrate()
        await self.clock.beat()
        await self._start_push()
        self.tasks.every(BEAT, self.clock.beat)
        self.tasks.every(DUE_POLL, self.hosting.run_due)
        self.tasks.every(RESULTS_POLL, self.venues.count_results)
        self.tasks.every(HOUSEKEEPING, self._keep_house)
        if self.database.shared:
            self.tasks.spawn(notices.listen(self.database, self._hear_notice, self._missed_notices))

    async def _start_push(self) -> None:
        self.push_key = await self.push.start()
        self.handlers |= {c.Subscribe: self.push.subscribe, c.Unsubscribe: self.push.unsubscribe}
        self.erasers.append(self.push.erase)
        self.hosting.observers.append(TableCalls(self.push.notify))

    async def stop(self) -> None:
        await self.tasks.cancel()
        await self.push.stop()
        self.hosting.bots.close()
        await self.database.close()

    def close_connections(self) -> None:
        """Devices connect again by themselves, and then say anew where they are."""
        for connection in self.connections:
            connection.close()

    async def _keep_house(self) -> None:
        self.usage.forget_idle()
        await self.hosting.expire()

    def _hear_notice(self, notice: str) -> None:
        kind, sender, named = notice.split(" ", 2)
        if sender != self.clock.worker and kind in self.on_notice:
            self.on_notice[kind](named)

    def _missed_notices(self) -> None:
        for catch_up in self.on_missed_notices:
            catch_up()
