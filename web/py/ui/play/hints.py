"""A hint that the player asks for, and the advice that a challenge or a review gives."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ...locales import t
from ...playback.sequencer import Sequencer
from ..platform import bundles, tasks
from ..widgets import sheets
from .table import Table, TableContext


class Hints:
    def __init__(
        self,
        context: TableContext,
        table: Table[Any],
        sequencer: Sequencer,
        closed_by: Callable[[], str | None],
    ) -> None:
        self._closed_by = closed_by
        self._context, self._table, self._sequencer = context, table, sequencer
        self.advice = ""  # in the table's words, for the status line
        self._toast = ""
        self._fetching: asyncio.Task[None] | None = None
        self._unfinished = False

    @property
    def available(self) -> bool:
        return self._sequencer.active and self._fetching is None

    def advise(self, action: str | None) -> None:
        self.advice = self._table.suggest(action) if action else ""

    def ask(self) -> None:
        self._fetching = self._fetching or tasks.spawn(self._fetch())
        self._context.refresh()

    def resume(self) -> None:
        """Ask again if the last hint only prepared the move, as by placing the cue ball."""
        unfinished, self._unfinished = self._unfinished, False
        if unfinished and self._sequencer.active:
            self.ask()

    def drop(self) -> None:
        sheets.withdraw(self._toast)
        self._toast = ""
        if self.advice:
            self.advice = ""
            self._context.refresh()

    def cancel(self) -> None:
        if self._fetching:
            self._fetching.cancel()

    def _show(self, action: str, why: str) -> None:
        self._toast = f"{self._table.suggest(action)}\n{why}".strip()
        sheets.toast(self._toast, "p.reasoned" if why else "p")
        self._sequencer.source.hinted()
        self._unfinished = self._sequencer.behind

    async def _fetch(self) -> None:
        view = self._sequencer.view
        try:
            await bundles.load("coach")
            coach = import_module(".coach", __package__)
            if route := self._closed_by():
                coach.say_closed(view.game, route)
            else:
                action, why = await coach.hint(view, self._context.short_name)
                if self._sequencer.view is view and self._sequencer.active:
                    self._show(action, why)
        except bundles.DownloadError:
            self._context.refuse(t("common.fault.download_help"))
        finally:
            self._fetching = None
        self._context.refresh()
