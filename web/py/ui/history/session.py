"""A finished match on its table, with a cursor in place of play."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from ...engines.core import IllegalAction, RecordError, View
from ...locales import has, t
from ...match import Match, Player
from ...match.files import notation, play_on
from .. import device, dom, sheets
from ..markup import Child, h
from ..phrases import name_of, own_name, problem
from ..play import Session
from ..play.session import Ending
from ..screens import table
from ..sharing import share_match
from ..storage.history.exchange import export
from ..storage.library import Saved
from ..widgets import button, choices, tool
from .analysis import Analysis, reviewer


class ReviewSession(Session):
    pauses = False

    def __init__(self, match: Match, saved: Saved) -> None:
        self._match, self._saved, self.game = match, saved, match.game
        self._end = len(match.steps) - 1
        self._cursor = self._end
        self._reviewer = reviewer(match.game)
        self._analysis = Analysis(match)
        self._analysing: asyncio.Task[None] | None = None
        self.watching = next((s for s, each in enumerate(match.record.players) if not each.bot), 0)

    @property
    def players(self) -> Sequence[Player]:
        return self._match.record.players

    @property
    def left(self) -> Sequence[int]:
        return self._match.steps[self._cursor].left

    @property
    def here(self) -> Sequence[int]:
        return ()

    @property
    def last(self) -> int:
        return self._cursor

    def view(self, seat: int | None, at: int) -> View[Any]:
        return self._match.view(seat, at)

    def play(self, action: str, seat: int) -> None:
        raise IllegalAction("match_over")

    def clocks(self) -> Sequence[int] | None:
        return self._match.steps[self._cursor].clocks

    def ending(self, view: View[Any]) -> Ending | None:
        return None

    async def run(self) -> None:
        with dom.listening("keydown", self._key_pressed):
            try:
                await asyncio.Event().wait()
            finally:
                self._stop()

    # Stepping.

    def _go(self, at: int) -> None:
        at = max(0, min(self._end, at))
        self.epoch += at != self._cursor + 1
        self._cursor = at
        self.changed()

    def _key_pressed(self, event: Any) -> None:
        goals = {"PageUp": self._cursor - 1, "PageDown": self._cursor + 1, "Home": 0}
        if not sheets.is_open() and event.key in (*goals, "End"):
            event.preventDefault()
            self._go(goals.get(event.key, self._end))

    def footer(self) -> Child:
        def step(name: str, by: int) -> Child:
            return tool(name, t(f"history.{name}"), lambda: self._go(self._cursor + by), name)

        def slide(value: str) -> None:
            self._go(int(value))

        at, label = self._cursor, t("history.position")
        slider = h(
            "input",
            type="range",
            max=self._end,
            value=at,
            aria_label=label,
            key="cursor",
            on_change=slide,
        )
        steps = step("first", -self._end), step("previous", -1), slider, step("next", 1)
        plot = self._analysis.plot(at) if self._analysis.verdicts else None
        return plot, h("div.stepper", steps, step("last", self._end), dir="ltr")

    # The review.

    def _marked(self) -> int | None:
        """The next step, if it is a poor move."""
        verdict = self._analysis.verdicts.get(self._cursor + 1)
        return self._cursor + 1 if verdict and verdict.mark else None

    def advice(self) -> str | None:
        at = self._marked()
        return None if at is None else self._analysis.verdicts[at].best

    def status(self) -> str | None:
        at = self._marked()
        return None if at is None else self._comment(at)

    def _comment(self, at: int) -> str:
        assert self._reviewer
        step, verdict = self._match.steps[at], self._analysis.verdicts[at]
        written = partial(self._reviewer.written, self._match.view(step.seat, at - 1))
        return t(
            f"history.mark.{verdict.mark}", played=written(step.action), best=written(verdict.best)
        )

    def banner(self) -> Child:
        if self._reviewer is None:
            return None
        if self._analysing is None:
            label = t("history.findings" if self._analysis.finished else "history.analyse")
            counts = hasattr(self._reviewer, "statistics")
            dice = button("dice", t("history.dice.title"), self._show_counts) if counts else None
            return h("div.buttons", button("analyse", label, self._analyse, "chart"), dice)
        # Its value is set apart: redrawing the banner would swallow a click on the button.
        count = len(self._analysis.moves)
        progress = h("progress", id="reviewed", max=count, aria_label=t("history.analysing"))
        stop = button("stop", t("history.stop"), self._stop)
        return h("div.analysing", t("history.analysing"), progress, stop)

    def _analyse(self) -> None:
        if self._analysis.finished:
            self._show_findings()
        elif self._analysing is None:
            self._analysing = dom.spawn(self._run_analysis())
            self.changed()

    async def _run_analysis(self) -> None:
        try:
            await self._analysis.run(self._progressed)
            self._show_findings()
        except device.DownloadError:
            sheets.toast(t("common.fault.download_help"))
        finally:
            self._analysing = None
            self.changed()

    def _progressed(self) -> None:
        if progress := dom.element("reviewed"):
            progress.value = len(self._analysis.verdicts)
        self.changed()

    def _stop(self) -> None:
        if self._analysing:
            self._analysing.cancel()

    def _show_findings(self) -> None:
        def finding(at: int) -> Child:
            assert self._reviewer
            seat = self._match.steps[at].seat or 0
            occasion = self._reviewer.occasion(self._match.view(seat, at - 1))
            who = h("b", name_of(self.players, seat, self._match.steps[at].left), " · ", occasion)
            label = h("span", who, h("br"), self._comment(at))
            return button(f"finding:{at}", label, sheets.closing(partial(self._go, at - 1)))

        worst = self._analysis.worst()
        sides = t("history.plot_sides", name=name_of(self.players, 0))
        found = (
            h("div.stack.findings", map(finding, worst)) if worst else h("p", t("history.clean"))
        )
        plot = self._analysis.plot(self._cursor)
        sheets.show(t("history.findings"), plot, h("p.faint", sides), found, name="findings")

    # The menu.

    def menu(self) -> Child:
        game, match = self.game, self._match
        on = None if match.steps[self._cursor].result else self._play_on
        saves = notation(game) and has(f"{game}.export")
        return (
            button("play-on", t("history.play_on"), on or sheets.close, "again", disabled=not on),
            button("share", t("common.share"), partial(share_match, match), "share"),
            button("export", t(f"{game}.export"), self._export, "download") if saves else None,
            button("hands", t("history.hands"), self._choose_hand, "person")
            if match.rules.hidden
            else None,
        )

    def _play_on(self) -> None:
        """As a new match, so that the old one stays as it ended."""
        table.start(play_on(self._match, self._cursor), replace=False)

    def _export(self) -> None:
        files = notation(self.game)
        try:
            text = export(self._match, self._saved)
        except RecordError as error:
            sheets.toast(problem(error, self.game))
        else:
            device.save_file(f"joodi-{self._saved.key}{files.SUFFIX if files else ''}", text)

    def _show_counts(self) -> None:
        assert self._reviewer
        sheets.show(t("history.dice.title"), self._reviewer.statistics(self._match), name="dice")

    def _choose_hand(self) -> None:
        def choose(seat: int | None) -> None:
            self.watching = seat
            sheets.close()
            self.changed()

        seats = range(self._match.seats)
        offered = [(seat, own_name(self.players, seat)) for seat in seats]
        label = t("history.hands")
        sheets.show(label, choices("hand", label, offered, self.watching, choose), name="hands")
