"""Sprites that stay put from frame to frame, drawn again in one call from Python."""

from __future__ import annotations

from typing import Any

from pyscript import window

from ..canvas import Context


class Recording:
    """Stands in for a context on which only sprites are put."""

    def __init__(self) -> None:
        self._calls = window.Array.new()
        self._apply = window.Function.prototype.apply

    def drawImage(self, *given: Any) -> None:
        self._calls.push(window.Array.of(*given))

    def play(self, ctx: Context) -> None:
        self._calls.forEach(self._apply.bind(ctx.drawImage, ctx))
