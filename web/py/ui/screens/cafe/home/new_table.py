"""The five games, each of which leads to the set-up of an online table."""

from __future__ import annotations

from .....engines.core.registry import GAMES
from .....locales import t
from .....online.cafe.line import CafeLine
from ....widgets import regions
from ....widgets.markup import Child, h


async def run(_: CafeLine, region: str) -> None:
    regions.fill(region, h("h2", t("home.new_table")), h("ul.game-picks", map(_pick, GAMES)))


def _pick(game: str) -> Child:
    face = h(f"span.art.{game}"), h("span", t(f"{game}.name"))
    return h("li", h("a.game", face, href=f"#/{game}/online", key=f"new:{game}"))
