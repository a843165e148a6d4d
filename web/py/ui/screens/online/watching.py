"""Waiting for something that calls its watchers whenever it has changed."""

from __future__ import annotations

import asyncio
from collections.abc import Callable


async def watch_until(watchers: list[Callable[[], None]], done: Callable[[], object]) -> None:
    """`done` is asked now, and at each change."""
    changed = asyncio.Event()
    watchers.append(changed.set)
    try:
        while not done():
            changed.clear()
            await changed.wait()
    finally:
        watchers.remove(changed.set)
