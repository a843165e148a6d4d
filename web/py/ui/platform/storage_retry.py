"""Trying again to store what is only in memory, whenever there may be room."""

from __future__ import annotations

import asyncio

from . import dom, tasks
from .device import status, store

EVERY = 10  # seconds

_timer: asyncio.TimerHandle | None = None


def start() -> None:
    for kind in ("storage", "visibilitychange", "pagehide"):
        dom.listen(kind, lambda _: store.retry())
    status.trouble_watchers.append(_set_timer)
    _set_timer()


def _set_timer() -> None:
    global _timer
    if status.trouble and not _timer:
        _timer = asyncio.get_event_loop().call_later(EVERY, _retry)


def _retry() -> None:
    global _timer
    _timer = None
    tasks.guarded(store.retry)
    _set_timer()
