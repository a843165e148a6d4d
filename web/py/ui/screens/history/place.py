"""Where the player is in a long list, which Back and a reload return to."""

from __future__ import annotations

import asyncio
import re

from pyscript import window

from ... import router
from ...platform import dom

PAGE = 30  # rows
PAUSE = 0.35  # seconds; Safari refuses more than 100 changes of the history in 30
_NOTE = re.compile(r"(\w*) (\d{1,7}) (\d{1,9})", re.ASCII)


class Place:
    def __init__(self) -> None:
        self._route = window.location.hash
        noted = _NOTE.fullmatch(router.note())
        self.game = noted[1] if noted else ""
        self.most = int(noted[2]) if noted else PAGE
        self._scroll = int(noted[3]) if noted else 0
        self._timer: asyncio.TimerHandle | None = None

    async def stay(self) -> None:
        """Scroll back, once the list is drawn, and keep the place until the player leaves."""
        window.scrollTo(0, self._scroll)
        # A click is heard before its link is followed.
        with dom.listening("scroll", self._scrolled), dom.listening("click", self.keep):
            try:
                await router.stay()
            finally:
                self._route = None

    def keep(self, _event: object = None) -> None:
        if window.location.hash == self._route:
            router.rename(self._route, f"{self.game} {self.most} {max(0, int(window.scrollY))}")

    def _scrolled(self, _event: object) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_event_loop().call_later(PAUSE, self.keep)
