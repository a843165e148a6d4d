"""`#/quick/<pool>`: looking for strangers, perhaps over a match with a bot."""

from __future__ import annotations

from importlib import import_module

from .... import router
from ....platform import bundles, dom


async def show(pool: str = "", *_: str) -> None:
    if not dom.glue.site.cafe:
        router.go("#/online", replace=True)
        return
    await bundles.load("online")  # the café's code builds on it
    await import_module(".screen", __package__).show(pool)
