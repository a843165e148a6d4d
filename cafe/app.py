"""The café as an aiohttp application: `/cafe` and `/healthz`."""

from __future__ import annotations

from collections.abc import AsyncIterator
from functools import partial

from aiohttp import web

from joodi.online.cafe import messages as c

from .connection import Connection
from .cups import Cups
from .groups import Groups, add_groups
from .settings import Settings
from .sockets import serve_socket
from .strangers.requests import StrangerRequests
from .table_requests import TableRequests
from .talk import TableTalk
from .voice import Voice
from .worker import Worker

WORKER = web.AppKey("worker", Worker)
GROUPS = web.AppKey("groups", Groups)


def make_app(settings: Settings) -> web.Application:
    """Starting it migrates the database."""
    app = web.Application()
    worker = app[WORKER] = Worker(settings)
    strangers = StrangerRequests(worker)
    groups = app[GROUPS] = add_groups(worker, TableRequests(worker))
    Cups(groups)
    TableTalk(worker)
    Voice(worker)
    worker.handlers[c.Erase] = partial(_erase, worker)

    async def running(_: web.Application) -> AsyncIterator[None]:
        await worker.start()
        await strangers.start()
        groups.start()
        yield
        await worker.stop()

    async def shut_down(_: web.Application) -> None:
        worker.stopping = True
        worker.close_connections()

    async def socket(request: web.Request) -> web.StreamResponse:
        return await serve_socket(worker, request)

    async def health(_: web.Request) -> web.Response:
        healthy = worker.clock.healthy  # its last write to the database was a moment ago
        return web.Response(
            status=200 if healthy else 503, text="ok\n" if healthy else "no database\n"
        )

    app.cleanup_ctx.append(running)
    app.on_shutdown.append(shut_down)
    app.router.add_get("/cafe", socket)
    app.router.add_get("/healthz", health)
    return app


async def _erase(worker: Worker, connection: Connection, _: c.Erase) -> None:
    for erase in worker.erasers:
        await erase(connection.player)
    await worker.database.purge()
    connection.send(c.Erased())
