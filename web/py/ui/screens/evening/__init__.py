"""`#/evening`: a new evening's set-up, and the others on this device. `…/<key>` is one evening."""

from __future__ import annotations

from . import screen, setup


async def show(key: str = "", *_: str) -> None:
    await (screen.show(key) if key else setup.show())
