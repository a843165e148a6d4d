"""`#/rules/<game>`."""

from __future__ import annotations

from ...engines.core.registry import GAMES
from .. import router
from ..platform import bundles, dom, page
from ..play.rules_text import draw_diagrams, fetch_page


async def show(game: str = "", *_: str) -> None:
    if game not in GAMES:
        router.not_found()
        return
    # The shell shows the rules while Python loads. Keep the place of someone who is reading.
    scrolled = page.scroll_position() if dom.find(".rules") else 0
    router.page(await fetch_page(game))
    page.scroll_to(scrolled)
    await bundles.load(game)
    draw_diagrams(game)
    with dom.listening("resize", lambda _: draw_diagrams(game)):
        await router.stay()
