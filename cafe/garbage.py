"""Keeps Python's collector from stopping every table for long.

A full collection visits every object, and a thousand tables are millions of them, nearly all freed
by their reference counts. So what has survived one is left out of the next, until memory has
doubled. That bounds what dead cycles can hold.
"""

from __future__ import annotations

import gc
import sys

FULL = 2  # the oldest generation
GROWTH = 2


class ShortPauses:
    """For `gc.callbacks`."""

    def __init__(self) -> None:
        self._blocks: int | None = None  # in use after all was last visited; None if that is due

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if phase != "stop" or info["generation"] != FULL:
            return
        blocks = sys.getallocatedblocks()
        self._blocks = self._blocks or blocks
        if blocks > GROWTH * self._blocks:
            self._blocks = None
            gc.unfreeze()
        else:
            gc.freeze()
