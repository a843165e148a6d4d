"""The café's time, which stands while no worker runs. So an outage costs no player any."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Callable

from .store import workers
from .store.database import LAST, Database

BEAT = 0.5  # s


def _wall() -> int:
    return int(time.time() * 1_000)


class Clock:
    def __init__(self, database: Database, on_given_up: Callable[[], None]) -> None:
        self.on_outage: list[Callable[[], None]] = []  # called once it is over
        self.worker = os.urandom(8).hex()
        self.alive: frozenset[str] = frozenset()  # the workers, at the last beat
        self._database, self._on_given_up = database, on_given_up
        self._downtime = self._beaten = 0
        self._beating: asyncio.Task[None] | None = None

    @property
    def healthy(self) -> bool:
        return abs(_wall() - self._beaten) < workers.OUTAGE_MS

    async def now(self) -> int:
        """In ms. After a gap, the outage is booked first. Raises StorageError."""
        if not self.healthy:
            await self.beat()
        return _wall() - self._downtime

    async def beat(self) -> None:
        if not self._beating or self._beating.done():
            self._beating = asyncio.create_task(self._beat())
        await asyncio.shield(self._beating)

    async def _beat(self) -> None:
        # Last in its batch, so that the one row that all workers share is locked briefly.
        beat = await self._database.write(lambda db: workers.beat(db, self.worker, _wall()), LAST)
        if beat.was_dead and self.alive:
            self._on_given_up()
        outage = beat.downtime != self._downtime
        self._downtime, self.alive, self._beaten = beat.downtime, beat.alive, _wall()
        for call in self.on_outage if outage else ():
            call()
