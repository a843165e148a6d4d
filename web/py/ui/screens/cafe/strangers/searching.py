"""Runs a search for as long as its screen is up, and leads to the table that it finds."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from .....online.cafe.line import CafeLine
from .....online.cafe.search import Search
from .....online.cafe.strangers import POOLS
from .....online.invitation import ROUTE
from .....storage import tables
from .....storage.entries import ONLINE_STATE
from .... import router
from ....platform import address, bundles, device, page, sound
from ....widgets.name_field import remembered_name

TICK = 0.1  # s
NOTE_MS = 3_000  # how often the page notes, for a reload, how long it has waited
RELOAD_MS = 60_000  # an older note is from an earlier visit


class Searching:
    def __init__(self, line: CafeLine, pool: str) -> None:
        self.search = Search(line, pool, remembered_name())
        self.bot_match = ""  # the key of its save
        self.on_tick: Callable[[], None] = lambda: None
        self._route, self._noted = address.route(), 0
        match router.note().split(" "):
            case [since, noted, key] if since.isdecimal() and noted.isdecimal():
                self.bot_match = key if device.library.find(key) else ""
                if 0 <= tables.now() - int(noted) < RELOAD_MS:
                    self.search.since = int(since)

    def note(self) -> None:
        """What a reload comes back to: this search, or once it has ended, the bot's match."""
        search, self._noted = self.search, tables.now()
        if address.route() != self._route:
            return  # the player has just gone Back
        if search.ended and self.bot_match:
            self._route, note = f"#/{POOLS[search.pool].game}/play", self.bot_match
        else:
            note = f"{search.since} {self._noted} {self.bot_match}"
        router.rename(self._route, note)

    async def accept(self) -> None:
        if found := self.search.found:
            await bundles.load(found.game)
            if found is self.search.found:
                self.search.accept()

    async def run(self) -> None:
        search = self.search
        while not (search.begun or search.ended):
            # Whoever has put the phone away has gone, until they look again.
            away = page.hidden() and page.matches_media("(pointer: coarse)")
            if not (away or self.bot_match):
                await self.accept()
            if search.found or not away:
                search.tick()
            if not 0 <= tables.now() - self._noted < NOTE_MS:
                self.note()
            self.on_tick()
            await asyncio.sleep(TICK)
        if search.begun and search.found:
            if not device.store.read(entry := ONLINE_STATE.at(search.found.room)):
                tables.forget_old(device.store)
                device.store.write(entry, search.stored)
            sound.play("alert", 1.0)
            router.go(ROUTE + search.found.code(), replace=True)
        else:
            self.note()
            self.on_tick()
