"""Games from other programs, out of a file or pasted."""

from __future__ import annotations

import asyncio
from typing import Any

from ....engines.core import RecordError
from ....engines.core.registry import GAMES, LISTINGS
from ....locales import t
from ....match import Match
from ....match.files import read_file
from ....storage.exchange import FileImport
from ....storage.saved import Saved
from ....wording.files import file_problem
from ....wording.phrases import problem
from ... import router
from ...platform import bundles, device, dom, files
from ...platform.device import library
from ...widgets import regions
from ...widgets.controls import bar, button, file_button, link_button
from ...widgets.markup import Child, h

ROOM = 4_000_000  # characters of storage; imports leave the rest to the matches played here
LISTED_FAULTS = 50


async def show() -> None:
    game = next(game for game in GAMES if LISTINGS[game].imports)
    await bundles.load(game)
    importer = Importer(game)
    field = h("textarea.input", id="pasted", rows=6, dir="ltr", spellcheck="false")
    card = h(
        "div.card",
        file_button("file", t("history.choose_file"), importer.take_file),
        h("label.field", h("span.label", t("history.or_paste")), field),
        button("read", t("history.import"), importer.take_pasted, look="primary"),
    )
    report = h("div.card", id="report", role="status")
    router.page(bar(t(f"{game}.import"), back="#/history"), h("div.page", card, report))
    try:
        await router.stay()
    finally:
        importer.stop()


class Importer:
    def __init__(self, game: str) -> None:
        self._game = game
        self._run = 0  # raised to stop the import that is under way
        self._taken: bytes | str | None = None

    def stop(self) -> None:
        self._run += 1
        self._taken = None

    async def take_pasted(self) -> None:
        text = dom.element("pasted").value
        if text == self._taken:  # a second tap would report the new games as already here
            dom.reveal("report")
        else:
            await self._take(text)

    async def take_file(self, file: Any) -> None:
        try:
            await bundles.load("charset")
            await self._take(await files.read_file(file))
        except bundles.DownloadError:
            regions.fill("report", h("p.problem", t("common.fault.download_help")))
            dom.reveal("report")
        except RecordError as error:
            regions.fill("report", h("p.problem", problem(error)))
            dom.reveal("report")

    async def _take(self, data: bytes | str) -> None:
        self.stop()
        self._taken = data
        run, room = self._run, ROOM - device.store.used()
        arrivals = FileImport(library, self._game)
        games: list[Saved] = []
        faults: list[str] = []
        known = 0
        stop = button("stop", t("history.stop"), self.stop)
        regions.fill("report", h("p", id="counted"), h("progress"), stop)
        dom.reveal("report")
        for found in read_file(self._game, data):
            if isinstance(found, Match):
                saved, new = arrivals.take(found)
                games.append(saved)
                known += not new
                room -= len(str(saved)) * new
            else:
                faults.append(_fault(self._game, found))
            if room < 0:
                faults.insert(0, t("history.no_room"))
            regions.fill("counted", _counted(len(games), known))
            await asyncio.sleep(0)
            if run != self._run or room < 0:
                break
        self._report(games, known, faults)

    def _report(self, games: list[Saved], known: int, faults: list[str]) -> None:
        where = "#/history/imports" if any(saved.imported for saved in games) else "#/history"
        route = f"#/history/{games[0].key}" if len(games) == 1 else where
        unsaved = sum(library.unsaved(saved.key) for saved in games)
        unlisted = len(faults) - LISTED_FAULTS
        report: Child = (
            h("p", _counted(len(games), known)) if games else None,
            h("p.problem", t("storage.restored.unsaved", count=unsaved)) if unsaved else None,
            h("ul.stack.problem", [h("li", fault) for fault in faults[:LISTED_FAULTS]]),
            h("p", t("history.more_faults", count=unlisted)) if unlisted > 0 else None,
            link_button("open", t("common.open"), route, look="primary") if games else None,
        )
        regions.fill("report", report)
        dom.reveal("report")


def _fault(game: str, error: RecordError) -> str:
    return t("history.no_games") if error.reason == "unreadable" else file_problem(error, game)


def _counted(count: int, known: int) -> str:
    text = t("history.imported", count=count)
    return f"{text} {t('history.already_here', known=known)}" if known else text
