"""`#/rules/<game>`."""

from __future__ import annotations

from pyscript import document, window

from ...engines.core.registry import GAMES
from .. import router
from ..platform import bundles, dom
from ..play.rules_text import draw_diagrams, fetch_page


async def show(game: str = "", *_: str) -> None:
    if game not in GAMES:
        router.not_found()
        return
    scrolled = window.scrollY if document.querySelector(".rules") else 0
    router.page(await fetch_page(game))
    window.scrollTo(0, scrolled)  # one who began to read before Python keeps the place
    await bundles.load(game)
    draw_diagrams(game)
    with dom.listening("resize", lambda _: draw_diagrams(game)):
        await router.stay()
