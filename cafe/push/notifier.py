"""Keeps players' subscriptions, and sends them notices in the background."""

from __future__ import annotations

import asyncio
from functools import partial

from joodi.locales import LANGUAGES
from joodi.online.cafe import messages as c

from .. import metrics
from ..clock import Clock
from ..connection import Connection
from ..hosted import DAY_MS
from ..limits import Refusal
from ..settings import Settings
from ..store import subscriptions
from ..store.database import Database
from ..store.subscriptions import Subscription
from ..tasks import Tasks, guarded
from .notice import Notice
from .service import Poster, has_valid_keys, listed_service

DEVICES_PER_KEY = 8  # one more replaces the one renewed longest ago
KEPT_DAYS = 180  # since a device last renewed its subscription
EXPIRE_EVERY = 600.0  # s
MAX_WAITING = 2_000  # notices; further ones are dropped
GONE = (404, 410)


class Notifier:
    def __init__(self, settings: Settings, database: Database, clock: Clock, tasks: Tasks) -> None:
        self.waiting = 0  # notices that are being sent
        self._settings, self._database, self._clock, self._tasks = settings, database, clock, tasks

    async def start(self) -> str:
        """Returns the public key that browsers subscribe with."""
        secret = await self._database.read(subscriptions.push_secret)
        self._poster = Poster(secret, self._settings.contact, self._settings.push_services)
        self._tasks.every(EXPIRE_EVERY, self.expire)
        return self._poster.public_key

    async def stop(self) -> None:
        await self._poster.close()

    def notify(self, player: str, notice: Notice) -> None:
        """Returns at once. A notice that cannot be delivered is not tried again."""
        if self.waiting >= MAX_WAITING:
            metrics.PUSHES.labels("dropped").inc()
        else:
            self.waiting += 1
            self._tasks.spawn(self._send(player, notice))

    async def _send(self, player: str, notice: Notice) -> None:
        try:
            devices = await self._database.read(partial(subscriptions.of_player, player=player))
            await asyncio.gather(*(guarded(self._post(player, to, notice)) for to in devices))
        finally:
            self.waiting -= 1

    async def _post(self, player: str, to: Subscription, notice: Notice) -> None:
        status = await self._poster.post(to, notice.payload(to.language), notice.keep_seconds)
        sent = status is not None and 200 <= status < 300
        metrics.PUSHES.labels("sent" if sent else "gone" if status in GONE else "failed").inc()
        if status in GONE:
            await self.erase(player, to.endpoint)

    async def subscribe(self, connection: Connection, request: c.Subscribe) -> None:
        language = request.language if request.language in LANGUAGES else LANGUAGES[0]
        new = Subscription(request.endpoint, request.p256dh, request.auth, language)
        if not listed_service(new.endpoint, self._settings.push_services):
            raise Refusal("unlisted_push_service")
        if not has_valid_keys(new):
            raise Refusal("bad_subscription")
        player, now = connection.player, await self._clock.now()
        await self._database.write(
            lambda db: subscriptions.renew(db, player, new, now, DEVICES_PER_KEY)
        )
        connection.send(c.Subscribed(True))

    async def unsubscribe(self, connection: Connection, request: c.Unsubscribe) -> None:
        await self.erase(connection.player, request.endpoint)
        connection.send(c.Subscribed(False))

    async def erase(self, player: str, endpoint: str | None = None) -> None:
        await self._database.write(lambda db: subscriptions.remove(db, player, endpoint))

    async def expire(self) -> None:
        than = await self._clock.now() - KEPT_DAYS * DAY_MS
        await self._database.write(partial(subscriptions.delete_older, than=than))
