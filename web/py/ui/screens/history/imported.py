"""`#/history/imports`: games from other programs, file by file."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ....locales import t
from ....storage.exchange import ending_of, ending_unsure
from ....storage.saved import Saved
from ....wording.phrases import day_of
from ... import router
from ...platform import bundles, tasks
from ...platform.device import library
from ...widgets import regions, sheets
from ...widgets.controls import bar, button
from ...widgets.markup import Child, h
from .listing import import_button, row
from .place import PAGE, Place

_endings: dict[str, str] = {}  # by link code, where the stored reason had to be checked


async def show() -> None:
    place = Place()
    head = bar(t("history.imports"), import_button(), back="#/history")
    router.page(head, h("div.page", id="imports"))
    _draw(place)
    await place.stay()


def _draw(place: Place) -> None:
    def more() -> None:
        place.most += PAGE
        _draw(place)
        place.keep()

    every = library.imports()
    batches: dict[int, list[Saved]] = defaultdict(list)
    for saved in every:
        batches[saved.imported.batch if saved.imported else 0].append(saved)
    sections, room = [], place.most
    for batch, games in batches.items():
        if room > 0:
            sections.append(_section(batch, games, room, place))
        room -= len(games)
    label = t("history.delete_imports")
    delete = button("delete-imports", label, partial(_ask, every, place), "trash", "danger")
    regions.fill(
        "imports",
        h("p.faint", t("history.imports_about" if every else "history.no_imports")),
        delete if len(batches) > 1 else None,
        sections,
        button("more", t("common.show_more"), more) if room < 0 else None,
    )
    shown = every[: place.most]
    if unsure := [each for each in shown if ending_unsure(each) and each.code not in _endings]:
        tasks.guarded(_check_endings, unsure, place)


async def _check_endings(games: list[Saved], place: Place) -> None:
    """After the list is drawn, since each game must be replayed. Leaving the screen cancels it."""
    with suppress(bundles.DownloadError):
        for saved in games:
            await bundles.load(saved.game)
            await asyncio.sleep(0)
            _endings[saved.code] = ending_of(saved)
        _draw(place)


def _section(batch: int, games: list[Saved], most: int, place: Place) -> Child:
    title = t("history.imported_on", day=day_of(batch)) if batch else t("history.other_imports")
    ask = partial(_ask, games, place)
    delete = button(f"delete-batch:{batch}", t("history.delete_batch"), ask, "trash", "danger")
    words = h("div", h("h2", title), h("p.faint", t("history.games", count=len(games))))
    shown = [replace(each, reason=_endings.get(each.code, each.reason)) for each in games[:most]]
    rows = h("ul.rows", [row(saved, lambda _: _draw(place)) for saved in shown])
    return h("section.stack", h("header.batch", words, delete), rows)


def _ask(games: list[Saved], place: Place) -> None:
    def delete() -> None:
        for saved in games:
            library.remove(saved.key)
        _draw(place)

    title = t("history.games", count=len(games))
    sheets.confirm(title, t("history.delete_imports_question"), t("common.delete"), delete)
