"""`#/score`: a new score pad's set-up. `…/<key>` is one pad."""

from __future__ import annotations

from . import screen, setup


async def show(key: str = "", *_: str) -> None:
    await (screen.show(key) if key else setup.show())
