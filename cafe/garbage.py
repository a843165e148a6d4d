"""Keeps Python's collector from stopping every table for long.

A full collection visits every object, and a thousand tables are millions of them, nearly all freed
by their reference counts. So what has survived one is left out of the next, until memory has
doubled. That bounds what dead cycles can hold, such as a closed connection's.
"""

from __future__ import annotations

import gc
import sys
import time

FULL = 2  # the oldest generation
GROWTH = 2
GAP = 300  # s at least between long pauses: memory doubles several times as a worker fills


class ShortPauses:
    """For `gc.callbacks`."""

    def __init__(self) -> None:
        self._blocks = 0  # in use after all was last visited; 0 while that is due
        self._visited = 0.0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if phase != "stop" or info["generation"] != FULL:
            return
        blocks, now = sys.getallocatedblocks(), time.monotonic()
        if not self._blocks:
            self._blocks, self._visited = blocks, now
        if blocks > GROWTH * self._blocks and now - self._visited >= GAP:
            self._blocks = 0
            gc.unfreeze()
        else:
            gc.freeze()
