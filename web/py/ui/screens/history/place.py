"""Where the player is in a long list, which Back and a reload return to."""

from __future__ import annotations

import asyncio
import re

from ... import router
from ...platform import address, dom, page

PAGE = 30  # rows
PAUSE = 0.35  # s after scrolling; Safari allows only 100 changes of the history in 30 s
_NOTE = re.compile(r"(\w*) (\d{1,7}) (\d{1,9})", re.ASCII)


class Place:
    def __init__(self) -> None:
        self._route = address.route()
        noted = _NOTE.fullmatch(router.note())
        self.game = noted[1] if noted else ""
        self.most = int(noted[2]) if noted else PAGE
        self._scroll = int(noted[3]) if noted else 0
        self._timer: asyncio.TimerHandle | None = None

    async def stay(self) -> None:
        """Scroll back, once the list is drawn, and keep the place until the player leaves."""
        page.scroll_to(self._scroll)
        # Keep it on a click too: the listener runs before the link is followed.
        with dom.listening("scroll", self._scrolled), dom.listening("click", self.keep):
            try:
                await router.stay()
            finally:
                self._route = ""

    def keep(self, _event: object = None) -> None:
        if address.route() == self._route:
            router.rename(self._route, f"{self.game} {self.most} {page.scroll_position()}")

    def _scrolled(self, _event: object) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_event_loop().call_later(PAUSE, self.keep)
