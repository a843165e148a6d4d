"""A game's rules. The build wrote the text; the game's own renderer draws the diagrams."""

from __future__ import annotations

import re

from ...locales import digits, language, t
from ...render.canvas import sharp_context
from ..platform import bundles, dom
from ..widgets import sheets
from ..widgets.markup import Trusted
from .plugin import game_table


async def show_over_match(game: str) -> None:
    try:
        sheets.show(t("common.rules"), await fetch_page(game), name="rules")
    except bundles.DownloadError:
        sheets.toast(t("common.fault.download_help"))
    else:
        draw_diagrams(game)


async def fetch_page(game: str) -> Trusted:
    html = await bundles.fetch_text(f"rules-{game}-{language()}.html")
    return Trusted(re.sub(r">[^<]+", lambda text: digits(text[0]), html))


def draw_diagrams(game: str) -> None:
    draw = game_table(game).diagram
    for step, canvas in enumerate(dom.find_all(".rules canvas")):
        width, height = canvas.clientWidth, canvas.clientHeight
        draw(sharp_context(canvas, width, height), width, height, step)
