"""Tells the player when storage fails: a toast, and a strip above every screen while it lasts."""

from __future__ import annotations

import asyncio

from pyscript import document, window

from ...locales import t
from ...storage.json_store import JsonStore
from ..platform import device, dom, tasks
from . import sheets

RETRY_EVERY = 10  # seconds
CHANGED = "joodi-saved"  # an event at the window, when the strip comes or goes


def watch() -> None:
    """From now on, and for what went wrong at the first read."""
    UnsavedWatch(device.store, device.warnings).draw()
    device.warning_watchers.append(_toast)
    for kind in device.warnings:
        _toast(kind)


def _toast(kind: str) -> None:
    sheets.toast(t("storage.undeleted" if kind == "undeleted" else f"common.storage.{kind}"))


class UnsavedWatch:
    def __init__(self, store: JsonStore, warnings: list[str]) -> None:
        """It takes "unsaved" out of `warnings` once all is stored."""
        self._store, self._warnings = store, warnings
        self._shown = ""
        self._timer: asyncio.TimerHandle | None = None
        store.changed = self.draw
        for kind in ("storage", "visibilitychange", "pagehide"):
            dom.listen(kind, lambda _: store.retry())

    def draw(self) -> None:
        trouble = self._store.trouble()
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
        tasks.guarded(self._store.retry)
