"""The best lines of the position on the board, as the worker finds them."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import Any

from ....analysis.plugin import analysis_for
from ....analysis.worth import worth_text
from ....bots.effort import DEEP
from ....coach.jobs import LinesJob
from ....coach.verdict import Line
from ....coach.words import words_for
from ....engines.core import View
from ....locales import digits, notation, t
from ....playback.board import StudiedMatch
from ...platform import bundles, device
from ...platform.worker import bot_worker
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.deeper import deeper_button
from ...widgets.fetching import level_6_fetched
from ...widgets.markup import Child, h

SETTING = "board.lines"
SHOWN, LONGEST, KEPT = 3, 5, 400  # lines; moves of each; positions


class BestLines:
    def __init__(self, source: StudiedMatch) -> None:
        self._source, self._game = source, analysis_for(source.game)
        self._found: dict[str, list[Line]] = {}
        self._wanted = asyncio.Event()
        self._failed = False
        self._deeper: dict[str, list[Line] | None] = {}  # None while level 6 is at work

    @property
    def shown(self) -> bool:
        return bool(device.settings.get(SETTING, (True, False)))

    def toggle(self) -> None:
        device.settings.set(SETTING, not self.shown)
        self._source.changed()

    @property
    def position(self) -> str:
        return self._source.study.match.position(self._source.last)

    @property
    def _lines(self) -> list[Line] | None:
        position = self.position
        return self._deeper.get(position) or self._found.get(position)

    def best(self) -> str | None:
        lines = self._lines if self.shown else None
        return lines[0].actions[0] if lines else None

    async def run(self) -> None:
        """A search is never cancelled, since that would end the worker."""
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            position, view = self.position, self._source.to_act
            if position in self._found or not view.moves:
                continue
            try:
                lines = await bot_worker.run(LinesJob(view))
            except bundles.DownloadError:
                self._failed = True
            else:
                self._found = dict([*self._found.items(), (position, lines[:SHOWN])][-KEPT:])
            if self._failed or position == self.position:
                self._source.changed()

    async def _look_deeper(self, position: str, view: View[Any]) -> None:
        if position in self._deeper:
            return
        self._deeper[position] = None
        self._source.changed()
        try:
            if await level_6_fetched(view.game):
                self._deeper[position] = (await bot_worker.run(LinesJob(view, DEEP)))[:SHOWN]
        except bundles.DownloadError:
            sheets.toast(t("common.fault.download_help"))
        if not self._deeper[position]:
            del self._deeper[position]
        if position == self.position:
            self._source.changed()

    def _deeper_button(self, view: View[Any]) -> Child:
        position = self.position
        if self._deeper.get(position) or not bundles.deep(view.game):
            return None
        return deeper_button(partial(self._look_deeper, position, view), position in self._deeper)

    def _retry(self) -> None:
        self._failed = False
        self._source.changed()

    def markup(self) -> Child:
        """Drawing a position without its lines is what asks for them."""
        source = self._source
        opening = self._game.opening and self._game.opening(source.study.match, source.last)
        scale = t(f"board.{source.game}.scale") if self.shown else ""
        if self.shown and self._deeper.get(self.position):
            opening, scale = None, t("coach.deeper_said")
        heading = h("b", t(f"openings.{opening}"), id="opening") if opening else scale
        view = source.to_act
        throw = button("throw", t("board.throw"), self._throw) if view.chance else None
        body = self._body(view) if self.shown else None
        side = t(f"{view.game}.seat.{view.turn or 0}")
        turn = h("span.turn", t("common.turn_of", name=side)) if view.moves else None
        return h(
            "div.board-lines", h("p.heading", h("span", heading), turn), h("div.found", body, throw)
        )

    def _body(self, view: View[Any]) -> Child:
        if not view.moves:
            return h("p.faint", t("board.needs_roll" if view.chance else "board.over"))
        if (lines := self._lines) is not None:
            rows = [self._row(view, number, line) for number, line in enumerate(lines)]
            listed = h("ol", rows, id="lines", aria_label=t("board.lines"), dir="ltr")
            return listed, self._deeper_button(view)
        if self._failed:
            retry = button("retry", t("common.retry"), self._retry)
            return h("p.faint", t("common.fault.download")), retry
        self._wanted.set()
        return h("p.faint", t("board.thinking"))

    def _row(self, view: View[Any], number: int, line: Line) -> Child:
        if self._game.written:
            first, *rest = self._game.written(view, line.actions[:LONGEST])
        else:
            first, rest = words_for(view.game).written(view, line.actions[0]), []
        worth = worth_text(line, view.turn or 0, self._game.scale)
        label = (
            h("span.worth", notation(digits(worth))),
            h("span", h("b", first), " ", " ".join(rest)),
        )
        play = partial(self._play, self.position, line.actions[0])
        return h("li", button(f"line:{number}", label, play))

    def _play(self, position: str, action: str) -> None:
        if position == self.position:
            self._source.play(action, self._source.to_act.turn or 0)

    def _throw(self) -> None:
        if self._source.to_act.chance:
            self._source.throw()
