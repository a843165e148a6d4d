"""People who look for strangers at a café, with no browser."""

from __future__ import annotations

import asyncio
import random
from collections.abc import Callable
from typing import Self

from joodi.online.cafe import strangers as s
from joodi.online.cafe.search import Search
from joodi.online.cafe.table import CafeTable
from joodi.online.journal import ACT
from support.cafe import take_turn, to_act
from support.cafe_client import CafeClient


class Stranger(CafeClient):
    """It runs its `search` as the screen does."""

    search: Search | None = None
    _busy = False  # with a bot, so that what is found must be accepted

    async def __aenter__(self) -> Self:
        await super().__aenter__()
        self._tasks.append(asyncio.create_task(self._run_search()))
        return self

    async def _run_search(self) -> None:
        while True:
            await asyncio.sleep(0.01)
            if self.search:
                if not self._busy:
                    self.search.accept()
                self.search.tick()
                self._changed.set()

    async def seek(self, pool: str = "chess", name: str = "Stranger", busy: bool = False) -> Search:
        """Returns once the café has answered."""
        search = self.search = Search(self.line, pool, name)
        self._busy = busy
        search.start()
        await self.until(lambda: search.waiting or search.found or search.ended)
        return search

    async def sit(self) -> CafeTable:
        """At the table that the search finds, once its match has begun."""
        search = self.search
        assert search
        await self.until(lambda: search.begun)
        assert search.found
        save = self._saver(search.found.room)
        return await self.follow(CafeTable.resume(self.line, save, search.stored))

    async def pools(self) -> dict[str, s.PoolState]:
        return {each.pool: each for each in (await self.ask(s.AskPools(), s.Pools)).pools}

    async def until_pool(self, pool: str, holds: Callable[[s.PoolState], object]) -> s.PoolState:
        async with asyncio.timeout(20):
            while not holds(state := (await self.pools())[pool]):
                await asyncio.sleep(0.1)
        return state

    async def company(self, table: CafeTable) -> s.Company:
        return await self.ask(s.AskCompany(table.invitation.room), s.Company)


async def meet(pool: str, *people: Stranger) -> list[tuple[Stranger, CafeTable]]:
    """By seat."""
    for number, each in enumerate(people):
        await each.seek(pool, f"Stranger {'ABCD'[number]}")
    seated = [(each, await each.sit()) for each in people]
    return sorted(seated, key=lambda each: seat_at(each[1]))


async def move_once(seated: list[tuple[Stranger, CafeTable]]) -> None:
    """Until everybody has."""

    def moved(table: CafeTable) -> bool:
        assert table.me.log
        return any((e.kind, e.seat) == (ACT, seat_at(table)) for e in table.me.log.journal.events)

    while not all(moved(table) for _, table in seated):
        await seated[0][0].until(lambda: any(to_act(table) for _, table in seated))
        await take_turn(*next(each for each in seated if to_act(each[1])), random.Random(0))


def seat_at(table: CafeTable) -> int:
    assert table.me.log and table.me.log.seat is not None
    return table.me.log.seat
