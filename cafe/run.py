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
from .logs import set_up_logs

STOP_WAIT = 3.0  # s for requests under way
BACKLOG = 4_096  # after a restart every device comes back at once
MACOS_FILES = 10_240  # it refuses its own hard limit, which is infinite


def run(app: web.Application, listener: socket.socket, started: Callable[[], None]) -> None:
    async def until_stopped() -> None:
        stop = asyncio.Event()
        for each in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows, where Ctrl-C cancels this task
                asyncio.get_running_loop().add_signal_handler(each, stop.set)
        runner = await start(app, listener)
        try:
            started()
            await stop.wait()
        finally:
            await runner.cleanup()

    set_up_logs()
    _allow_more_files()
    gc.callbacks.append(ShortPauses())
    asyncio.run(until_stopped())


async def start(app: web.Application, listener: socket.socket) -> web.AppRunner:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=STOP_WAIT)
    try:
        await runner.setup()
        await web.SockSite(runner, listener, backlog=BACKLOG).start()
    except BaseException:
        await runner.cleanup()
        raise
    return runner


def _allow_more_files() -> None:
    """Each device takes one, and a shell's usual limit is 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = max(soft, MACOS_FILES) if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
