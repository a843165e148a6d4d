"""Members of a group at a café, each with a device of their own and no browser."""

from __future__ import annotations

import os
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from joodi.online import messages as m
from joodi.online.cafe import groups as g
from joodi.online.cafe.group_client import Asker, CafeGroup
from joodi.online.cafe.invitation import CafeInvitation
from joodi.online.cafe.table import CafeTable
from support.cafe_client import CafeClient

NAMES = ("Amal", "Basim", "Dalia", "Faris", "Huda")


class Friend(CafeClient):
    """Its methods return once the café has answered."""

    group: CafeGroup

    def __init__(self, url: str, name: str = "", seed: bytes | None = None) -> None:
        super().__init__(url, seed)
        self.name = name
        self._asker = Asker(self.line)
        self._asker.listen()

    @property
    def seen(self) -> g.Snapshot:
        assert self.group.snapshot
        return self.group.snapshot

    @property
    def number(self) -> int:
        return self.seen.me

    async def answer(self, request: g.Ticketed) -> Any:
        answers: list[g.Answer] = []
        self._asker.ask(request, answers.append)
        return (await self.until(lambda: answers))[0]

    async def refusal(self, request: g.Ticketed) -> str:
        """Blank if there is none."""
        return getattr(await self.answer(request), "reason", "")

    async def do(self, kind: Any, *fields: object) -> str:
        """A request about this person's group. Returns why it was refused, or blank."""
        return await self.refusal(kind(0, self.group.id, *fields))

    async def create(self, title: str = "Family") -> str:
        nonce = os.urandom(g.ID_SIZE).hex()
        if not (reason := await self.refusal(g.CreateGroup(0, nonce, title, self.name, 180))):
            await self.look_in(g.group_id(self.line.player, nonce))
        return reason

    async def come_in(self, link: str) -> str:
        if not (reason := await self.refusal(g.JoinGroup(0, link, self.name))):
            await self.look_in((await self.answer(g.ReadLink(0, link))).group)
        return reason

    async def look_in(self, group: str) -> None:
        self.group = CafeGroup(self.line, group)
        self.group.listen()
        self.group.follow()
        await self.until(lambda: self.group.snapshot or self.group.out)

    async def open_here(
        self, game: str, seats: int = 2, timer: int = 0, **options: Any
    ) -> CafeTable:
        setup = self.name, game, seats, options, timer, self.group.id
        return await self.follow(CafeTable.open(self.line, lambda _: None, *setup))

    async def go_to(self, invitation: CafeInvitation, watching: bool = False) -> CafeTable:
        assert await self.refusal(self.group.go_to(invitation.room, watching)) == ""
        return await self.join(invitation)


@asynccontextmanager
async def friends(urls: str | Sequence[str], size: int = 2) -> AsyncIterator[list[Friend]]:
    """The first owns the group. With several `urls`, each person takes the next."""
    urls = [urls] if isinstance(urls, str) else urls
    async with AsyncExitStack() as stack:
        people = [
            await stack.enter_async_context(Friend(urls[at % len(urls)], name))
            for at, name in enumerate(NAMES[:size])
        ]
        assert await people[0].create() == ""
        for each in people[1:]:
            assert await each.come_in(people[0].seen.link) == ""
        yield people


async def begin(game: str, *people: Friend, seats: int = 0, **options: Any) -> list[CafeTable]:
    """A match under way, with these people in its first seats and bots in any others."""
    tables = [await people[0].open_here(game, seats or len(people), **options)]
    tables += [await each.go_to(tables[0].invitation) for each in people[1:]]
    tables[0].command(m.Start())
    for person, table in zip(people, tables):
        await person.until(lambda table=table: table.me.log and table.me.log.view)  # type: ignore[misc]
    return tables
