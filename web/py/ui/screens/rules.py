"""`#/rules/<game>`. `/<variant>` after it opens at that variant's section."""

from __future__ import annotations

from ...engines.core.registry import GAMES
from .. import router
from ..platform import bundles, dom, page
from ..play.rules_text import draw_diagrams, fetch_page, turn_to


async def show(game: str = "", variant: str = "", *_: str) -> None:
    if game not in GAMES:
        router.not_found()
        return
    # The shell shows the rules while Python loads. Keep the place of someone who is reading.
    scrolled = page.scroll_position() if dom.find(".rules") else 0
    router.page(await fetch_page(game))
    if scrolled:
        page.scroll_to(scrolled)
    else:
        turn_to(variant)
    await bundles.load(game)
    draw_diagrams(game)
    with dom.listening("resize", lambda _: draw_diagrams(game)):
        await router.stay()
