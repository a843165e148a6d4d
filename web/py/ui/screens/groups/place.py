"""A group as its screens see it: its client, joined to the page's line and to storage."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import ExitStack, asynccontextmanager
from typing import Any

from ....locales import has, own_words, t
from ....match import Player
from ....online.cafe import groups as g
from ....online.cafe.group_client import OFFLINE, Asker, CafeGroup, Unsent
from ....online.cafe.line import CafeLine
from ....storage.entries import UNSENT_LINES
from ...platform import device, dom, page, sound, tasks
from ...widgets import sheets
from ...widgets.markup import Child, h
from ...widgets.names import avatar
from ..cafe import connection
from ..cafe.messages import COLOURS
from ..online.watching import watch_until

TICK = 0.25  # s


def refusal(reason: str) -> str:
    key = f"groups.refusal.{reason}"
    return t(key, most=g.MAX_MEMBERS) if has(key) else connection.refusal(reason)


async def answer_to(asker: Asker, request: g.Ticketed) -> g.Answer:
    if connection.out_of_reach():
        return g.Declined(0, OFFLINE)
    answers: asyncio.Queue[g.Answer] = asyncio.Queue()
    asker.ask(request, answers.put_nowait)
    return await answers.get()


async def keep_ticking(asker: Asker) -> None:
    while True:
        await asyncio.sleep(TICK)
        asker.tick()


class Place:
    def __init__(self, line: CafeLine, group: str) -> None:
        self.id, self.route = group, f"#/group/{group}"
        self._entry = UNSENT_LINES.at(group)
        self._stored = [Unsent(*each) for each in device.store.read(self._entry) or ()]
        self.client = CafeGroup(line, group, self._changed, self._stored)
        self.watchers: list[Callable[[], None]] = []  # called when anything shown has changed
        self.leaving = False
        self._asking: list[g.Ticketed] = []
        self._seen: g.Snapshot | None = None

    @property
    def seen(self) -> g.Snapshot:
        """The last one that came."""
        assert self._seen
        return self._seen

    @property
    def is_owner(self) -> bool:
        return self.seen.owner == self.seen.me

    @property
    def members(self) -> list[g.Member]:
        """Those who are here first."""
        present = (each for each in self.seen.members if not each.left)
        return sorted(present, key=lambda each: not each.here)

    def name(self, number: int) -> str:
        found = (each.name for each in self.seen.members if each.number == number)
        return next(found, t("groups.former_member"))

    def player(self, sitter: g.Sitter) -> Player:
        return Player("", sitter.bot) if sitter.bot else Player(self.name(sitter.member))

    def face(self, number: int) -> Child:
        return h(f"span.face.colour-{number % COLOURS}", avatar(Player(self.name(number)), 0))

    def trouble(self) -> str:
        away = connection.out_of_reach() or self.client.line.refusal
        return (away and connection.trouble()) or ""

    async def ask(self, request: g.Ticketed) -> g.Answer | None:
        """None if it is refused, which a toast says, or if this is a second tap."""
        if request in self._asking:
            return None
        self._asking.append(request)
        try:
            answer = await answer_to(self.client, request)
        finally:
            self._asking.remove(request)
        if isinstance(answer, g.Declined):
            sheets.toast(refusal(answer.reason))
            return None
        return answer

    async def until(self, done: Callable[[], object]) -> None:
        await watch_until(self.watchers, done)

    async def while_member(self, work: Coroutine[Any, Any, None]) -> None:
        async with asyncio.TaskGroup() as running:
            task = running.create_task(work)
            await self.until(lambda: self.client.out)
            task.cancel()

    def redraw(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _changed(self) -> None:
        if self.client.unsent != self._stored:
            self._stored = list(self.client.unsent)
            if self._stored:
                device.store.write(self._entry, [(token, text) for token, text in self._stored])
            else:
                device.store.remove(self._entry.key)
        before, self._seen = self._seen, self.client.snapshot or self._seen
        if before and before.called != self.seen.called and self.seen.caller != self.seen.me:
            sound.play("alert", 0.6)
            sheets.toast(t("groups.calls_you", name=own_words(self.name(self.seen.caller))))
        self.redraw()


@asynccontextmanager
async def following(line: CafeLine, group: str) -> AsyncIterator[Place]:
    """While the page is out of sight the player is not here, so that a call reaches them."""
    place = Place(line, group)
    client = place.client

    def note_visibility(_: object = None) -> None:
        (client.unfollow if page.hidden() else client.follow)()

    with ExitStack() as cleanup:
        client.listen()
        cleanup.callback(client.close)
        connection.watchers.append(place.redraw)
        cleanup.callback(connection.watchers.remove, place.redraw)
        cleanup.enter_context(dom.listening("visibilitychange", note_visibility))
        cleanup.callback(tasks.spawn(keep_ticking(client)).cancel)
        note_visibility()
        yield place
