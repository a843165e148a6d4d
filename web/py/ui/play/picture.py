"""The sheet that shows a match's result as a picture, to send or to save."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from ...engines.core import Result
from ...locales import language, number, separated, separator, t
from ...match.match import ENDINGS
from ...render.picture import Picture, Row, draw
from ...wording.phrases import name_of, title_of, verdict, why_ended
from ..platform import dom, files, pictures
from ..widgets import regions, sheets
from ..widgets.controls import button
from ..widgets.icons import PATHS
from ..widgets.markup import Child, h
from .screen import TableScreen


async def offer(screen: TableScreen, back: Callable[[], None]) -> None:
    view = screen.table.view
    picture = await _picture(screen, view.result) if view.result else None
    if picture is None or not sheets.showing("result"):
        return  # the player has gone on meanwhile
    await present(picture, view.game, button("to-result", t("common.result"), back, "back"))


async def offer_standings(
    name: str, title: str, headline: str, rows: Sequence[tuple[str, str, bool, str]]
) -> None:
    """For a result with no table.

    Each row is a name, a score, whether it won, and a selector for its faces on the page.
    """
    drawn = []
    for who, score, won, selector in rows:
        found = dom.find_all(selector) if selector else []
        faces = [await pictures.background_of(each) for each in found]
        drawn.append(Row(who, score, won, faces))
    picture = Picture(title, headline, [], drawn, _footer(), language() == "ar", PATHS["cup"])
    await present(picture, name)


async def present(picture: Picture, name: str, below: Child = None) -> None:
    canvas = h("canvas", id="picture", role="img", aria_label=picture.headline)
    buttons = h("div.buttons", id="picture-buttons")
    sheets.show(t("picture.title"), canvas, buttons, below, name="picture")
    draw(dom.element("picture"), picture)
    # Made now, since a browser opens its share sheet only while a tap is being handled.
    file = await pictures.as_file(dom.element("picture"), f"joodi-{name}.png")
    sends, save = pictures.can_send(file), partial(files.download, file.name, file)
    send = button("send", t("common.send"), partial(_send, file, save), "share", "primary")
    keep = button("save", t("picture.save"), save, "download", "" if sends else "primary")
    regions.fill("picture-buttons", send if sends else None, keep)


async def _picture(screen: TableScreen, result: Result) -> Picture:
    source, view, rows = screen.source, screen.table.view, []
    teams = view.table.get("teams") or range(view.seats)
    for team in dict.fromkeys(teams):
        seats = [seat for seat, its in enumerate(teams) if its == team]
        faces = [await pictures.background_of(dom.find(f"#seat-{it} .avatar")) for it in seats]
        name = t("common.and").join(name_of(source.players, it, source.left) for it in seats)
        won = any(seat in result.winners for seat in seats)
        rows.append(Row(name, number(result.scores[seats[0]]), won, faces))
    title = title_of(view.game, view.options["variant"])
    if result.reason in ENDINGS:  # the score alone may say that the other side won
        title += f"{separator()}{why_ended(view.game, result).removesuffix('.')}"
    return Picture(
        title=title,
        headline=verdict(source.players, result.winners, source.left),
        layers=dom.find_all("#stage > canvas"),
        rows=sorted(rows, key=lambda row: not row.won),
        footer=_footer(),
        right_to_left=language() == "ar",
    )


def _footer() -> str:
    return separated(t("common.name"), t("common.tagline"))


def _send(file: Any, save: Callable[[], None]) -> Awaitable[None]:
    """Not `async`: the browser must be called while the tap is being handled."""
    return _save_unless_sent(pictures.send(file), save)


async def _save_unless_sent(sent: Awaitable[bool], save: Callable[[], None]) -> None:
    if not await sent:
        save()
        sheets.toast(t("picture.saved_instead"))
