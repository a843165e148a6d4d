"""Keeps Python's garbage collector, which may take several frames' time, out of a stroke."""

from __future__ import annotations

import asyncio
import gc

LONGEST = 20  # s, since a table may be left in the middle of a stroke
_timer: asyncio.TimerHandle | None = None


def pause() -> None:
    global _timer
    gc.disable()
    if _timer:
        _timer.cancel()
    _timer = asyncio.get_event_loop().call_later(LONGEST, gc.enable)


def resume() -> None:
    if _timer:
        _timer.cancel()
    gc.enable()
