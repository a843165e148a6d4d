"""One device's WebSocket, as the rest of the café sees it."""

from __future__ import annotations

import asyncio
import os
from contextlib import suppress

from aiohttp import web

from joodi.online.cafe.wire import LINE
from joodi.online.fields import compact
from joodi.online.messages import Reply


class Connection:
    def __init__(self, socket: web.WebSocketResponse, address: str, most_unsent: int) -> None:
        self.id = os.urandom(8).hex()
        self.address = address
        self.player = ""  # the lasting key, once it has signed in
        self.tables: set[str] = set()  # that it has entered
        self._socket, self._most_unsent = socket, most_unsent
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()
        self._unsent_bytes = 0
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

    async def write(self) -> None:
        """Until it is closed."""
        with suppress(ConnectionError):
            while (text := await self._unsent.get()) is not None:
                await self._socket.send_str(text)
                self._unsent_bytes -= len(text)
        await self._socket.close()
