"""Passes the WebSockets of one path on to another process of this machine."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress

from aiohttp import (
    ClientError,
    ClientSession,
    ClientWebSocketResponse,
    TCPConnector,
    WSMsgType,
    web,
)

from .errors import CafeError

MAX_FRAME = 65_536  # from a device; as the broker's own
CLOSE_WAIT = 2.0  # s

Socket = web.WebSocketResponse | ClientWebSocketResponse


def forward(
    app: web.Application,
    path: str,
    target: Callable[[], Awaitable[str]],
    protocols: Sequence[str] = (),
    heartbeat: float | None = None,
) -> None:
    """`target` gives the other's `http://host:port`, or raises CafeError."""
    session = web.AppKey(path, ClientSession)
    upstreams: set[ClientWebSocketResponse] = set()

    async def running(_: web.Application) -> AsyncIterator[None]:
        async with ClientSession(connector=TCPConnector(limit=0)) as app[session]:
            yield

    async def shut_down(_: web.Application) -> None:
        await asyncio.gather(*(each.close() for each in upstreams))

    async def socket(request: web.Request) -> web.StreamResponse:
        device = web.WebSocketResponse(
            timeout=CLOSE_WAIT,
            heartbeat=heartbeat,
            protocols=protocols,
            max_msg_size=MAX_FRAME + 1,
            compress=False,
        )
        if not device.can_prepare(request):
            raise web.HTTPNotFound(text="Not found")
        try:
            address = await target() + path
            upstream = await app[session].ws_connect(address, protocols=protocols, max_msg_size=0)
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
    app.router.add_get(path, socket)


async def _pass_on(source: Socket, target: Socket) -> None:
    with suppress(ConnectionError):
        async for frame in source:
            if frame.type == WSMsgType.BINARY:
                await target.send_bytes(frame.data)
            elif frame.type == WSMsgType.TEXT:
                await target.send_str(frame.data)
    await target.close()
