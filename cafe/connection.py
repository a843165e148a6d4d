"""One device's WebSocket, as the rest of the café sees it."""

from __future__ import annotations

import asyncio
import os
from contextlib import suppress

from aiohttp import web

from joodi.online.cafe.wire import LINE
from joodi.online.fields import compact
from joodi.online.messages import Reply

BACKLOG = 262_144  # unsent bytes, past which no further request is read
BACKLOG_WAIT = 30.0  # s


class Connection:
    def __init__(self, socket: web.WebSocketResponse, address: str, most_unsent: int) -> None:
        self.id = os.urandom(8).hex()
        self.address = address
        self.player = ""  # the lasting key, once it has signed in
        self.tables: set[str] = set()  # that it has entered
        self._socket, self._most_unsent = socket, most_unsent
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()
        self._unsent_bytes = 0
        self._sent = asyncio.Event()
        self.closing = False

    def send(self, reply: Reply) -> None:
        """Never waits, so that a slow device holds up nobody else."""
        if self.closing:
            return
        text = compact(LINE.encode(reply))
        self._unsent_bytes += len(text)
        if self._unsent_bytes > self._most_unsent:
            self.close()
        else:
            self._unsent.put_nowait(text)

    def close(self) -> None:
        """After what has been sent."""
        self.closing = True
        self._unsent.put_nowait(None)
        self._sent.set()

    async def catch_up(self) -> None:
        """Else a device that asks and never reads could fill the worker's memory."""
        await asyncio.sleep(0)  # frames that are already here must not keep the others waiting
        while self._unsent_bytes > BACKLOG and not self.closing:
            self._sent.clear()
            try:
                await asyncio.wait_for(self._sent.wait(), BACKLOG_WAIT)
            except TimeoutError:
                self.close()

    async def write(self) -> None:
        """Until it is closed."""
        with suppress(ConnectionError):
            while (text := await self._unsent.get()) is not None:
                await self._socket.send_str(text)
                self._unsent_bytes -= len(text)
                self._sent.set()
        self.close()
        await self._socket.close()
