"""A café in this process, on loopback, and matches played at it."""

from __future__ import annotations

import asyncio
import random
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from aiohttp import web
from sqlalchemy import update

from joodi.online.cafe.table import CafeTable
from joodi_cafe.app import WORKER, make_app
from joodi_cafe.clock import BEAT
from joodi_cafe.settings import Limits, Settings
from joodi_cafe.store import schema
from joodi_cafe.store.database import Database
from joodi_cafe.worker import Worker
from support.cafe_client import CafeClient
from support.probes import probe

UNHURRIED = Limits(messages_per_key=100_000, messages_per_address=100_000)


class Running(NamedTuple):
    url: str
    worker: Worker

    async def pass_time(self, seconds: float) -> None:
        skip_time(self.worker.settings.database, seconds)
        await asyncio.sleep(0)
        await self.worker.clock.beat()
        await self.worker.clock.beat()  # the first may have begun before


def sqlite_in(folder: Path) -> str:
    return f"sqlite:///{folder / 'cafe.sqlite'}"


def skip_time(database: str, seconds: float) -> float:
    """Put the café's clock forward. Returns the seconds within which its workers notice."""
    engine, ms = Database(database).engine, int(1_000 * seconds)
    with engine.begin() as connection:
        connection.execute(update(schema.cafe).values(downtime=schema.cafe.c.downtime - ms))
        connection.execute(update(schema.workers).values(beat=schema.workers.c.beat + ms))
    engine.dispose()
    return BEAT


@asynccontextmanager
async def running_cafe(database: str, port: int = 0, **settings: Any) -> AsyncIterator[Running]:
    app = make_app(Settings(database, **{"limits": UNHURRIED, "push_services": (), **settings}))
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
        yield Running(f"ws://127.0.0.1:{runner.addresses[0][1]}/cafe", app[WORKER])
    finally:
        await runner.cleanup()


def to_act(table: CafeTable) -> bool:
    log = table.me.log
    view = log.view if log and log.playing and log.current else None
    return bool(view and view.turn == view.seat and not view.chance and not table.me.waiting)


async def take_turn(client: CafeClient, table: CafeTable, rng: random.Random) -> int:
    """Random actions for as long as it is this device's turn. Returns how many."""
    taken = 0
    while to_act(table):
        assert table.me.log
        await client.act(table, probe(table.me.game).random_action(table.me.log.view, rng))
        taken += 1
    return taken


async def play_to_end(players: Sequence[tuple[CafeClient, CafeTable]], seed: str = "") -> None:
    async def play(client: CafeClient, table: CafeTable) -> None:
        def ended() -> bool:
            return bool(table.me.log and table.me.log.journal.ended)

        rng = random.Random(seed + table.me.name)
        while not ended():
            await client.until(lambda: to_act(table) or ended())
            await take_turn(client, table, rng)

    await asyncio.gather(*(play(*each) for each in players))
