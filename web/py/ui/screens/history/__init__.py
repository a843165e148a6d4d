"""`#/history`, `…/imports`, `…/import`, and `…/<key>` to step through one match."""

from __future__ import annotations

from ... import router
from ...platform import bundles, device
from ...play.run import play
from . import imported, importing, listing
from .review import ReviewDecoration


async def show(key: str = "", *_: str) -> None:
    if not key:
        await listing.show()
    elif key == "imports":
        await imported.show()
    elif key == "import":
        await importing.show()
    elif saved := device.library.find(key):
        await bundles.load(saved.game)
        if match := device.library.open(saved):
            await play(ReviewDecoration(match, saved))
        else:
            router.unopened()
    else:
        router.not_found()
