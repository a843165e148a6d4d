"""`/relay`: passes WebSockets on to a broker that runs as a child, for tables that phones host."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from subprocess import PIPE

from aiohttp import (
    ClientError,
    ClientSession,
    ClientWebSocketResponse,
    TCPConnector,
    WSMsgType,
    web,
)

from .errors import CafeError

MAX_FRAME = 65_536  # as the broker's own
CLOSE_WAIT = 2.0  # s

Socket = web.WebSocketResponse | ClientWebSocketResponse


class Broker:
    """`command` prints its port on loopback, and ends when its standard input does."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._child: asyncio.subprocess.Process | None = None
        self._port = 0
        self._starting = asyncio.Lock()

    async def port(self) -> int:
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
            return self._port

    async def stop(self) -> None:
        if self._child and self._child.stdin:
            self._child.stdin.close()
            await self._child.wait()


def add_relay(app: web.Application, command: Sequence[str]) -> None:
    broker = Broker(command)
    session = web.AppKey("relay", ClientSession)
    upstreams: set[ClientWebSocketResponse] = set()

    async def running(_: web.Application) -> AsyncIterator[None]:
        await broker.port()
        async with ClientSession(connector=TCPConnector(limit=0)) as app[session]:
            yield
        await broker.stop()

    async def shut_down(_: web.Application) -> None:
        await broker.stop()
        await asyncio.gather(*(each.close() for each in upstreams))

    async def relay(request: web.Request) -> web.StreamResponse:
        device = web.WebSocketResponse(
            timeout=CLOSE_WAIT, protocols=["mqtt"], max_msg_size=MAX_FRAME + 1, compress=False
        )
        if not device.can_prepare(request):
            raise web.HTTPNotFound(text="Not found")
        try:
            address = f"ws://127.0.0.1:{await broker.port()}/relay"
            upstream = await app[session].ws_connect(address, protocols=["mqtt"])
        except (CafeError, ClientError):
            raise web.HTTPBadGateway() from None
        upstreams.add(upstream)
        try:
            await device.prepare(request)
            await asyncio.gather(_pass_on(device, upstream), _pass_on(upstream, device))
        finally:
            upstreams.discard(upstream)
            await upstream.close()
        return device

    app.cleanup_ctx.append(running)
    app.on_shutdown.append(shut_down)
    app.router.add_get("/relay", relay)


async def _pass_on(source: Socket, target: Socket) -> None:
    with suppress(ConnectionError):
        async for frame in source:
            if frame.type != WSMsgType.BINARY:
                break
            await target.send_bytes(frame.data)
    await target.close()
