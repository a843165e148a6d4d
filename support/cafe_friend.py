"""Players with no browser, for tests that drive one and so cannot await."""

from __future__ import annotations

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from joodi.online import messages as m
from joodi.online.cafe import messages as c
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.pace import DAY
from support.cafe import to_act
from support.cafe_client import CafeClient

T = TypeVar("T")


def run(work: Coroutine[Any, Any, T]) -> T:
    """On a thread, since Playwright holds this one's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def seed_of(person: Any) -> bytes:
    return bytes.fromhex(person.page.evaluate("JSON.parse(localStorage['joodi.player']).seed"))


async def chess_between(url: str, white: bytes, black: bytes, *names: str) -> CafeInvitation:
    """A match at a day a move, which waits for White's first."""
    async with CafeClient(url, white) as a, CafeClient(url, black) as b:
        hers = await a.open(names[0], "chess", 2, {}, DAY)
        await b.join(hers.invitation, names[1])
        if not hers.me.log:
            hers.command(m.Start())
        await a.until(lambda: to_act(hers))
        return hers.invitation


async def move(url: str, seed: bytes, invitation: CafeInvitation, action: str) -> None:
    async with CafeClient(url, seed) as client:
        table = await client.join(invitation)
        await client.until(lambda: to_act(table))
        await client.act(table, action)


async def listed(url: str, seed: bytes) -> list[c.Listed]:
    async with CafeClient(url, seed) as client:
        return list((await client.ask(c.ListTables(), c.MyTables)).tables)
