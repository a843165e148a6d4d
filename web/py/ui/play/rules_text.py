"""A game's rules. The build wrote the text; the game's own renderer draws the diagrams."""

from __future__ import annotations

import re

from ...locales import digits, language, t
from ...render.canvas import sharp_context
from ..platform import bundles, dom
from ..widgets import sheets
from ..widgets.markup import Trusted
from .plugin import game_table


async def show_over_match(game: str, variant: str) -> None:
    try:
        sheets.show(t("common.rules"), await fetch_page(game), name="rules")
    except bundles.DownloadError:
        sheets.toast(t("common.fault.download_help"))
    else:
        draw_diagrams(game)
        turn_to(variant)


async def fetch_page(game: str) -> Trusted:
    html = await bundles.fetch_text(f"rules-{game}-{language()}.html")
    return Trusted(re.sub(r">[^<]+", lambda text: digits(text[0]), html))


def turn_to(variant: str) -> None:
    """Scroll to this variant's section, if it has one, and take a screen reader there."""
    for section in dom.find_all(".rules [data-variants]"):
        if variant in section.getAttribute("data-variants").split():
            section.scrollIntoView()
            section.querySelector("h2").focus(preventScroll=True)


def draw_diagrams(game: str) -> None:
    table = game_table(game)
    for canvas in dom.find_all(".rules canvas"):
        variant, step = canvas.getAttribute("data-variant"), int(canvas.getAttribute("data-step"))
        draw = table.variant_diagrams[variant] if variant else table.diagram
        width, height = canvas.clientWidth, canvas.clientHeight
        draw(sharp_context(canvas, width, height), width, height, step)
