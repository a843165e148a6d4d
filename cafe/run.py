"""Runs the café as a process, until SIGTERM or Ctrl-C."""

from __future__ import annotations

import asyncio
import gc
import signal
import socket
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from .garbage import ShortPauses

STOP_WAIT = 3.0  # s for requests under way
BACKLOG = 4_096  # after a restart every device comes back at once


def run(app: web.Application, listener: socket.socket, started: Callable[[], None]) -> None:
    gc.callbacks.append(ShortPauses())
    asyncio.run(_run(app, listener, started))


async def _run(app: web.Application, listener: socket.socket, started: Callable[[], None]) -> None:
    stop = asyncio.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task
            asyncio.get_running_loop().add_signal_handler(each, stop.set)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=STOP_WAIT)
    try:
        await runner.setup()
        await web.SockSite(runner, listener, backlog=BACKLOG).start()
        started()
        await stop.wait()
    finally:
        await runner.cleanup()
