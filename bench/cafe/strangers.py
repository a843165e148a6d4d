"""A crowd asks for strangers at once, beside a bare echo: `python -m bench.cafe.strangers`.

New players connect and sign in. Then all ask together, each for one of the six pools. Each enters
the table that is found, and gives a share. Afterwards the café is killed, and its database is held
against what they were told.
"""

from __future__ import annotations

import argparse
import asyncio
import gc
import os
import resource
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import cycle
from typing import Any

import aiohttp
from sqlalchemy import select

from joodi.online.cafe import messages as c
from joodi.online.cafe import strangers as s
from joodi.online.cafe.table import table_seed
from joodi.online.cafe.wire import (
    LINE,
    VIEWS_VERSION,
    WIRE_VERSION,
    proof_text,
    sign_in_text,
    table_wire,
)
from joodi.online.fields import compact
from joodi.online.messages import Request
from joodi_cafe.sodium import Sodium
from joodi_cafe.store.database import Database
from joodi_cafe.store.schema import members
from support import postgres
from support.cafe_process import CafeProcess

from . import echo
from .load import ECHO, LIMITS, new_store

TARGET = 5.0  # s until the last is seated
PATIENCE = 30.0  # s
STAGES = ("found", "seated", "begun")


class Person:
    def __init__(self, pool: str) -> None:
        self.pool, self.seed = pool, os.urandom(32)
        self.player = Sodium().public_key(self.seed).hex()
        self.rooms: list[str] = []  # all that it was told of
        self.reached: dict[str, float] = {}
        self.problems: list[str] = []
        self._key = ""

    async def connect(self, session: aiohttp.ClientSession, url: str) -> None:
        self.socket = await session.ws_connect(url, max_msg_size=0)
        await self.sign_in()

    async def sign_in(self) -> None:
        text = sign_in_text((await self.socket.receive_json())["nonce"])
        await self.send(c.SignIn(WIRE_VERSION, self.player, Sodium().sign(self.seed, text).hex()))
        assert (await self.socket.receive_json())["t"] == "welcome"

    async def send(self, request: Request) -> None:
        await self.socket.send_str(compact(LINE.encode(request)))

    async def ask(self) -> None:
        await self.send(s.Seek(self.pool, "Stranger"))
        while "begun" not in self.reached:
            reply = await self.socket.receive_json()
            for message in reply.get("messages", [reply]):
                await self._hear(message)

    async def _hear(self, message: dict[str, Any]) -> None:
        if message["t"] == "found":
            self.rooms.append(message["room"])
            self.reached["found"] = time.monotonic()
            await self._enter(message["room"])
        elif message["t"] == "lobby" and self._key in message["lobby"][1]:
            if "seated" not in self.reached:
                self.reached["seated"] = time.monotonic()
                share = table_wire(1).encode(c.Share(0, os.urandom(32).hex()))
                await self.send(c.ToTable(self.rooms[-1], share))
        elif message["t"] == "terms":
            self.reached["begun"] = time.monotonic()
        elif message["t"] in ("problem", "door", "seek_ended"):
            self.problems.append(message.get("reason") or message["why"])

    async def _enter(self, room: str) -> None:
        seed = table_seed(self.seed, room)
        self._key = Sodium().public_key(seed).hex()
        proof = Sodium().sign(seed, proof_text(room, self.player)).hex()
        hello = table_wire(1).encode(c.CafeHello("", 0, ""))
        await self.send(c.Enter(room, self._key, proof, 1, VIEWS_VERSION, hello))

    async def repeat(self) -> None:
        while True:
            await asyncio.sleep(s.REPEAT_MS / 1_000)
            if self.rooms:
                return
            await self.send(s.Seek(self.pool, "Stranger", 0, True))


class Echoed(Person):
    """Three requests in turn, as for a match, each stored by the peer and sent back."""

    async def sign_in(self) -> None:
        return

    async def ask(self) -> None:
        for stage in STAGES:
            await self.send(c.ToTable(self.player[:32], {"t": stage}))
            await self.socket.receive_json()
            self.reached[stage] = time.monotonic()

    async def repeat(self) -> None:
        return


def crowd(kind: type[Person], count: int) -> list[Person]:
    """In fours, so that nobody is left over. Neighbours go to different workers."""
    pools = zip(range(count // 4), cycle(s.POOLS))
    return [kind(pool) for _, pool in pools for _ in range(4)]


def run(start: Callable[[], CafeProcess], workers: int, people: Sequence[Person]) -> float:
    """Returns when they asked."""

    async def measure(running: list[CafeProcess]) -> float:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            for person, cafe in zip(people, cycle(running)):
                await person.connect(session, cafe.url)
            gc.disable()  # or the generator's own pauses would count against the server
            began = time.monotonic()
            asking = [asyncio.create_task(each.ask()) for each in people]
            repeating = [asyncio.create_task(each.repeat()) for each in people]
            await asyncio.wait(asking, timeout=PATIENCE)
            gc.enable()
            for task in (*asking, *repeating):
                task.cancel()
            for cafe in running:
                cafe.kill()
                print(cafe.log(), end="", file=sys.stderr)
        return began

    with ExitStack() as stack:
        return asyncio.run(measure([stack.enter_context(start()) for _ in range(workers)]))


def report(name: str, began: float, people: Sequence[Person]) -> float:
    """Returns when the last was seated."""
    times = {
        stage: sorted(each.reached.get(stage, float("inf")) - began for each in people)
        for stage in STAGES
    }
    for stage, each in times.items():
        print(f"{name}, {stage}: median {each[len(each) // 2]:.2f} s, the last {each[-1]:.2f} s")
    return times["seated"][-1]


def well_placed(url: str, people: Sequence[Person]) -> int:
    """How many are stored at one table, were told of that alone, and fill it with their pool."""
    engine, stored, at = Database(url).engine, defaultdict(list), defaultdict(list)
    pools = {each.player: each.pool for each in people}
    with engine.connect() as connection:
        for row in connection.execute(select(members)):
            stored[row.player].append(row.table_id)
            at[row.table_id].append(pools[row.player])
    engine.dispose()
    return sum(
        len(rooms := stored[each.player]) == 1
        and set(each.rooms) == set(rooms)
        and at[rooms[0]] == [each.pool] * s.POOLS[each.pool].seats
        for each in people
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=1_000, help="a multiple of four")
    parser.add_argument("--postgres", action="store_true", help="two workers on PostgreSQL")
    asked = parser.parse_args()
    if asked.postgres and not postgres.programs():
        parser.error(postgres.MISSING)
    if asked.people < 4 or asked.people % 4:
        parser.error("--people takes a multiple of four")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * asked.people + 256), most))
    people, echoed = crowd(Person, asked.people), crowd(Echoed, asked.people)
    workers = 2 if asked.postgres else 1
    with new_store(asked.postgres) as store:
        cafe = partial(CafeProcess, "cafe", *LIMITS, database=store.url)
        last = report("café", run(cafe, workers, people), people)
        placed = well_placed(store.url, people)
        problems = Counter(problem for each in people for problem in each.problems)
        print(f"after kill -9, at exactly one full table: {placed} of {len(people)}")
        print(f"refusals: {dict(problems) or 'none'}")
        with closing(echo.connect(store.url)) as database:
            database.execute(echo.CREATE)
        peer = partial(CafeProcess, "echo", database=store.url, joodi=ECHO)
        low = report("echo", run(peer, workers, echoed), echoed)
    print(f"all seated in {last:.2f} s (target: {TARGET:.0f} s), {last / low:.1f}× the echo's")
    return 0 if last <= TARGET and placed == len(people) and not problems else 1


if __name__ == "__main__":
    sys.exit(main())
