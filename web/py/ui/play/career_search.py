"""Searching matches for feats while the page stays responsive."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from ...career import awards
from ...storage.saved import Saved
from ..platform.device import people

SLICE = 0.03  # s of work between two turns of the page


async def search(matches: list[Saved], progress: Callable[[int], None] = lambda _: None) -> None:
    """Their games' code must be loaded. `progress` gets how many are done."""
    slice_end = 0.0
    for done in awards.search(people, matches):
        if time.monotonic() > slice_end:
            progress(done)
            await asyncio.sleep(0)
            slice_end = time.monotonic() + SLICE
