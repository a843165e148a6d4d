"""`#/guide/<game>`: a guided first round on the real table."""

from __future__ import annotations

from ....engines.core.registry import LISTINGS
from ....playback.guide import GuidedRound
from ....storage import guides
from ....storage.notes import MatchNotes
from ... import router
from ...platform import bundles, device
from ...play import chrome
from ...play.run import run_screen
from .screen import GuideScreen


async def show(game: str = "", *_: str) -> None:
    if game not in LISTINGS or not LISTINGS[game].guided:
        router.not_found()
        return
    for bundle in (game, f"{game}-guide"):
        await bundles.load(bundle)
    # The address's note keeps the ending up through a reload. A new visit begins again.
    done = router.note() == guides.place(device.settings, game) == guides.DONE
    source = GuidedRound(game, device.settings, finished=done)
    if source.walk.at == 0:
        MatchNotes(device.store, source.key).clear()  # such as the order of the last visit's hand
    router.page(chrome.frame(game))
    await run_screen(GuideScreen(source), recap=False)
