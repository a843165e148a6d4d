"""While something is only in memory: a strip above every screen, and tries to store it."""

from __future__ import annotations

import asyncio

from pyscript import document, window

from ..locales import t
from . import dom
from .storage.shelf import Shelf

RETRY_EVERY = 10  # seconds
CHANGED = "joodi-saved"  # an event at the window, when the strip comes or goes


class UnsavedWatch:
    def __init__(self, shelf: Shelf, warnings: list[str]) -> None:
        """It takes "unsaved" out of `warnings` once all is stored."""
        self._shelf, self._warnings = shelf, warnings
        self._shown = ""
        self._timer: asyncio.TimerHandle | None = None
        shelf.changed = self.draw
        for kind in ("storage", "visibilitychange", "pagehide"):
            dom.listen(kind, lambda _: shelf.retry())

    def draw(self) -> None:
        trouble = self._shelf.trouble()
        if trouble and not self._timer:
            self._timer = asyncio.get_event_loop().call_later(RETRY_EVERY, self._retry)
        if trouble in ("", "newer") and "unsaved" in self._warnings:
            self._warnings.remove("unsaved")
        text = t(f"storage.unsaved.{trouble}") if trouble else ""
        if text == self._shown:
            return
        self._shown = text
        if strip := dom.element("unsaved"):
            strip.remove()
        if text:
            strip = document.createElement("p")
            strip.id, strip.textContent = "unsaved", text
            strip.setAttribute("role", "status")
            document.body.prepend(strip)
        window.dispatchEvent(window.Event.new(CHANGED))

    def _retry(self) -> None:
        self._timer = None
        dom.guarded(self._shelf.retry)
