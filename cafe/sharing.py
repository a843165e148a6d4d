"""A second `joodi serve` on one data folder uses the first one's café, until that one stops."""

from __future__ import annotations

import asyncio
import socket

from aiohttp import ClientError, ClientSession, web

from .app import make_app
from .data import Lock
from .errors import CafeError
from .forwarding import forward
from .run import start
from .settings import Settings
from .sockets import SILENCE


class SharedCafe:
    def __init__(self, settings: Settings, lock: Lock) -> None:
        self._settings, self._lock = settings, lock
        self._own: web.AppRunner | None = None
        self._starting = asyncio.Lock()

    async def address(self) -> str:
        async with self._starting:
            if not self._own and self._lock.take():
                listener = socket.create_server(("127.0.0.1", 0))
                self._lock.announce(listener)
                self._own = await start(make_app(self._settings), listener)
        if not (holder := self._lock.holder()):
            raise CafeError("the café is starting")
        return holder

    async def health(self, _: web.Request) -> web.Response:
        try:
            async with (
                ClientSession() as session,
                session.get(await self.address() + "/healthz") as answer,
            ):
                return web.Response(status=answer.status, text=await answer.text())
        except (CafeError, ClientError):
            return web.Response(status=503, text="no café\n")

    async def stop(self, _: web.Application) -> None:
        if self._own:
            await self._own.cleanup()


def make_sharing_app(settings: Settings, lock: Lock) -> web.Application:
    app, cafe = web.Application(), SharedCafe(settings, lock)
    forward(app, "/cafe", cafe.address, heartbeat=SILENCE)
    app.router.add_get("/healthz", cafe.health)
    app.on_cleanup.append(cafe.stop)
    return app
