"""A device at a café with no browser: Joodi's own client, over a real WebSocket."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import ClassVar, Self, TypeVar

import aiohttp

from joodi.engines.core import Value
from joodi.online.audit import AuditResult
from joodi.online.cafe import messages as c
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.line import CafeLine
from joodi.online.cafe.table import CafeTable
from joodi.online.messages import Reply, Request
from joodi_cafe.sodium import Sodium

T = TypeVar("T")
R = TypeVar("R", bound=Reply)
TICK = 0.25  # s


class CafeClient:
    """`async with` connects it. It may be entered again, at the same `url` or another."""

    headers: ClassVar[dict[str, str]] = {}

    def __init__(self, url: str, seed: bytes | None = None) -> None:
        self.url = url  # ws://…/cafe
        self.line = CafeLine(Sodium(), _now, seed or os.urandom(32), self.send_text)
        self.frames: list[str] = []  # all that the café has sent
        self.replies: list[Reply] = []
        self.stored: dict[str, str] = {}  # by table
        self.tables: list[CafeTable] = []
        self.line.listeners.append(self)
        self._changed = asyncio.Event()
        self._outgoing: asyncio.Queue[str] = asyncio.Queue()

    async def __aenter__(self) -> Self:
        self._session = aiohttp.ClientSession(headers=self.headers)
        try:
            self.socket = await self._session.ws_connect(self.url, max_msg_size=0)
        except BaseException:
            await self._session.close()
            raise
        self._outgoing, self.line.refusal = asyncio.Queue(), ""
        self._tasks = [
            asyncio.create_task(each()) for each in (self._read, self._write, self._tick)
        ]
        await self.until(lambda: self.line.welcome or self.line.refusal)
        return self

    async def __aexit__(self, *_: object) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._outgoing.join(), 1)
        await self.socket.close()
        for task in self._tasks:
            task.cancel()
        await self._session.close()
        self.line.closed()

    def send_text(self, text: str) -> None:
        self._outgoing.put_nowait(text)

    def hear(self, reply: Reply) -> None:
        self.replies.append(reply)

    async def until(self, done: Callable[[], T], seconds: float = 20) -> T:
        async with asyncio.timeout(seconds):
            while not (found := done()):
                self._changed.clear()
                await self._changed.wait()
        return found

    async def ask(self, request: Request, answer: type[R]) -> R:
        """The next reply of that kind."""
        start = len(self.replies)
        self.line.request(request)
        found = await self.until(lambda: [r for r in self.replies[start:] if isinstance(r, answer)])
        return found[0]

    async def open(
        self, name: str, game: str, seats: int, options: dict[str, Value], timer: int = 0
    ) -> CafeTable:
        def save(text: str) -> None:
            self.stored[table.invitation.room] = text

        table = CafeTable.open(self.line, save, name, game, seats, options, timer)
        return await self.follow(table)

    async def join(self, invitation: CafeInvitation, name: str | None = None) -> CafeTable:
        """With no name, only as one who is at the table already."""
        table = CafeTable.visit(self.line, self._saver(invitation.room), invitation)
        if name is not None:
            table.join(name)
        return await self.follow(table)

    async def reload(self, table: CafeTable) -> CafeTable:
        """From what was stored, as after closing the page."""
        table.unfollow()
        self.tables.remove(table)
        room = table.invitation.room
        return await self.follow(CafeTable.resume(self.line, self._saver(room), self.stored[room]))

    async def follow(self, table: CafeTable) -> CafeTable:
        self.tables.append(table)
        table.follow()
        await self.until(lambda: table.me.status or table.me.denied_reason or table.problem)
        await self.ask(c.Ping(), c.Pong)  # its share has then been taken
        return table

    async def act(self, table: CafeTable, action: str) -> None:
        """Returns once it is in the log, or refused."""
        table.me.act(action)
        table.settle()
        await self.until(lambda: not table.me.waiting)

    def _saver(self, room: str) -> Callable[[str], None]:
        return lambda text: self.stored.__setitem__(room, text)

    async def _read(self) -> None:
        async for frame in self.socket:
            if frame.type == aiohttp.WSMsgType.TEXT:
                self.frames.append(frame.data)
                self.line.receive(frame.data)
                self._changed.set()
        self.line.closed()
        self._changed.set()

    async def _write(self) -> None:
        while True:
            text = await self._outgoing.get()
            with suppress(ConnectionError):
                await self.socket.send_str(text)
            self._outgoing.task_done()

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            for table in self.tables:
                table.tick()
            self._changed.set()


def verify(table: CafeTable) -> list[AuditResult]:
    """Check each ended match that the device holds, as its screen does, and tell the café."""
    me, verdicts = table.me, []
    while log := next(
        (e for e in (me.previous, me.log) if e and e.journal.ended and not e.filed), None
    ):
        audit = me.audit(log)
        while not audit.verdict:
            audit.advance()
        verdicts.append(audit.verdict)
        me.mark_filed(log)
    table.settle()
    return verdicts


def _now() -> int:
    return int(time.time() * 1_000)
