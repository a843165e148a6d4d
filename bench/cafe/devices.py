"""The load: a socket for each player, which sends what a phone would and draws no view."""

from __future__ import annotations

import asyncio
import gc
import json
import os
import random
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from typing import Any, NamedTuple

import aiohttp

from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.line import PING_MS
from joodi.online.cafe.wire import (
    LINE,
    VIEWS_VERSION,
    WIRE_VERSION,
    proof_text,
    sign_in_text,
    table_wire,
)
from joodi.online.fields import compact
from joodi.online.journal import Event, Journal
from joodi_cafe.sodium import Sodium

from .recordings import Recording, signed

PATIENCE = 20.0  # s, after which a move counts as unanswered
TICK = 0.1  # s
DIALLING = 20  # tables at once
PING = compact(LINE.encode(c.Ping()))


class Move(NamedTuple):
    """In seconds from when it was due."""

    sent: float
    acknowledged: float
    everywhere: float  # the last of the table's players has it


class Device:
    def __init__(self, table: Table) -> None:
        self.table, self.seed = table, os.urandom(32)
        self.player = Sodium().public_key(self.seed).hex()
        self.seen = len(table.journal.events)
        self.heard = 0.0

    async def connect(self, session: aiohttp.ClientSession, url: str) -> None:
        self.socket = await session.ws_connect(url, max_msg_size=0)

    async def enter(self, seat: int) -> None:
        """As one who has the match so far."""
        room, journal, seed = self.table.room, self.table.journal, self.table.recording.seeds[seat]
        signature = Sodium().sign(self.seed, sign_in_text((await self._next("challenge"))["nonce"]))
        await self.send(c.SignIn(WIRE_VERSION, self.player, signature.hex()))
        await self._next("welcome")
        key, proof = Sodium().public_key(seed), Sodium().sign(seed, proof_text(room, self.player))
        hello = table_wire(1).encode(c.CafeHello("", self.seen, journal.heads[-1], ()))
        await self.send(c.Enter(room, key.hex(), proof.hex(), 1, VIEWS_VERSION, hello))
        await self._next("entered")

    async def send(self, request: m.Request) -> None:
        await self.socket.send_str(compact(LINE.encode(request)))

    async def ping(self) -> None:
        self.heard = time.monotonic()
        await self.socket.send_str(PING)

    async def read(self) -> None:
        async for frame in self.socket:
            self.heard = time.monotonic()
            self.table.hear(self, json.loads(frame.data))

    async def _next(self, word: str) -> Any:
        reply = await self.socket.receive_json()
        assert reply["t"] == word, reply
        return reply


class Table:
    """Plays a recording on from one of its stages."""

    def __init__(self, recording: Recording, stage: int) -> None:
        self.recording, self.stage, self.room = recording, stage, os.urandom(16).hex()
        self.journal = Journal(recording.journal.terms)  # all that the café has told anybody
        for event in recording.journal.events[: recording.stages[stage].events]:
            self.journal.add(event)
        self.devices = [Device(self) for _ in recording.seeds]
        self.moves: list[Move] = []
        self.problems: list[str] = []
        self._awaited: dict[Device, asyncio.Future[float]] = {}
        self._signature = ""

    async def join(self, device: Device, seat: int) -> None:
        await device.enter(seat)

    def hearers(self, mover: Device) -> Sequence[Device]:
        return self.devices

    def hear(self, device: Device, reply: dict[str, Any]) -> None:
        for message in reply.get("messages", [reply]):
            if message["t"] == "event":
                event = Event(*message["event"])
                if message["number"] != device.seen:
                    self.problems.append("an event out of order")
                elif device.seen == len(self.journal.events):
                    self.journal.add(event)
                device.seen += 1
                self._arrived(device, event.signature)
            elif message["t"] in ("refused", "problem", "door"):
                self.problems.append(message.get("reason") or message["why"])

    def _arrived(self, device: Device, signature: str) -> None:
        if signature == self._signature and not self._awaited[device].done():
            self._awaited[device].set_result(device.heard)

    async def play(self, first: float, pause: float, moves: int) -> None:
        """A move that waits for the one before it is late by that much."""
        actions, loop = self.recording.actions[self.stage :][:moves], asyncio.get_running_loop()
        for number, (seat, action) in enumerate(actions):
            due, mover = first + number * pause, self.devices[seat]
            await asyncio.sleep(due - time.monotonic())
            proof = signed(self.journal, self.recording.seeds[seat], seat, action)
            act = table_wire(1).encode(m.Act(self.journal.id, action, proof))
            self._signature = proof[1]
            self._awaited = {each: loop.create_future() for each in self.hearers(mover)}
            await mover.send(c.ToTable(self.room, act))
            sent = time.monotonic()
            await mover.ping()
            if (await asyncio.wait(self._awaited.values(), timeout=PATIENCE))[1]:
                return
            heard = {device: each.result() - due for device, each in self._awaited.items()}
            self.moves.append(Move(sent - due, heard[mover], max(heard.values())))


class EchoTable(Table):
    """The same frames to the peer, which sends each back."""

    async def join(self, device: Device, seat: int) -> None:
        return

    def hearers(self, mover: Device) -> Sequence[Device]:
        return [mover]

    def hear(self, device: Device, reply: dict[str, Any]) -> None:
        if reply["t"] == "to_table":
            self._arrived(device, reply["message"]["signed"][1])


class Crowd:
    """`async with` keeps it connected. Each of a table's seats goes to the next of the `urls`."""

    def __init__(self, tables: Sequence[Table], urls: Sequence[str]) -> None:
        self.tables, self._urls = tables, urls
        self._connected: list[Device] = []
        self._tasks: list[asyncio.Task[None]] = []

    async def __aenter__(self) -> Crowd:
        self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        self._tasks.append(asyncio.create_task(self._ping_when_silent()))
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await self._session.close()

    async def sit_down(self) -> None:
        waiting = iter(self.tables)

        async def dial() -> None:
            for table in waiting:
                for seat, (device, url) in enumerate(zip(table.devices, cycle(self._urls))):
                    await device.connect(self._session, url)
                    await table.join(device, seat)
                    device.heard = time.monotonic()
                    self._connected.append(device)
                    self._tasks.append(asyncio.create_task(device.read()))

        await asyncio.gather(*(dial() for _ in range(DIALLING)))

    async def play(self, pause: float, moves: int) -> None:
        """Each table begins at a random moment, so moves bunch as they would among strangers."""
        start, rng = time.monotonic() + 0.2, random.Random(0)
        gc.disable()  # or the generator's own pauses would count against the server
        try:
            await asyncio.gather(
                *(each.play(start + pause * rng.random(), pause, moves) for each in self.tables)
            )
        finally:
            gc.enable()

    async def _ping_when_silent(self) -> None:
        while True:
            await asyncio.sleep(TICK)
            since = time.monotonic() - PING_MS / 1_000
            with suppress(ConnectionError):
                for device in [each for each in self._connected if each.heard < since]:
                    await device.ping()
