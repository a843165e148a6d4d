"""`/relay`, for tables that phones host: a broker that runs as a child."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Sequence
from subprocess import PIPE

from aiohttp import web

from .errors import CafeError
from .forwarding import forward


class Broker:
    """`command` prints its port on loopback, and ends when its standard input does."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._child: asyncio.subprocess.Process | None = None
        self._port = 0
        self._starting = asyncio.Lock()

    async def address(self) -> str:
        """Starts it, the first time or after it has died."""
        async with self._starting:
            if not self._child or self._child.returncode is not None:
                child = await asyncio.create_subprocess_exec(
                    *self._command, stdin=PIPE, stdout=PIPE
                )
                assert child.stdout
                printed = (await child.stdout.readline()).strip()
                if not printed.isdigit():
                    await child.wait()
                    raise CafeError("the relay did not start")
                self._child, self._port = child, int(printed)
            return f"http://127.0.0.1:{self._port}"

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        await self.address()
        yield
        assert self._child and self._child.stdin
        self._child.stdin.close()
        await self._child.wait()


def add_relay(app: web.Application, command: Sequence[str]) -> None:
    broker = Broker(command)
    app.cleanup_ctx.append(broker.running)
    forward(app, "/relay", broker.address, protocols=["mqtt"])
