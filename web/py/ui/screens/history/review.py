"""Around a match under review: the stepper, a bot's opinion of the moves, and export."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from ....engines.core import RecordError
from ....engines.core.plugin import Notation
from ....locales import t
from ....match import Match
from ....match.files import notation, play_on
from ....playback.review import ReviewedMatch
from ....storage.exchange import export
from ....storage.saved import CONTINUED, Saved
from ....wording import phrases
from ....wording.phrases import name_of, own_name, problem, why_ended
from ...platform import bundles, dom, files, tasks
from ...play.decoration import Decoration
from ...play.plugin import scene_for
from ...widgets import sheets
from ...widgets.controls import button, choices, tool
from ...widgets.markup import Child, h
from ...widgets.sharing import share_match
from .. import table
from .analysis import Analysis


class ReviewDecoration(Decoration[ReviewedMatch]):
    def __init__(self, match: Match, saved: Saved) -> None:
        super().__init__(ReviewedMatch(match))
        self._match, self._saved = match, saved
        load_words = scene_for(match.view(None)).review
        self._words = load_words() if load_words else None
        self._analysis = Analysis(match)
        self._analysing: asyncio.Task[None] | None = None

    async def run(self) -> None:
        with dom.listening("keydown", self._key_pressed):
            try:
                await asyncio.Event().wait()
            finally:
                self._stop()

    # Stepping.

    def _key_pressed(self, event: Any) -> None:
        goals = {"PageUp": self.source.cursor - 1, "PageDown": self.source.cursor + 1, "Home": 0}
        if not sheets.is_open() and event.key in (*goals, "End"):
            event.preventDefault()
            self.source.go(goals.get(event.key, self.source.end))

    def footer(self) -> Child:
        def step(name: str, by: int) -> Child:
            return tool(
                name, t(f"review.{name}"), lambda: self.source.go(self.source.cursor + by), name
            )

        def slide(value: str) -> None:
            self.source.go(int(value))

        at, label = self.source.cursor, t("review.position")
        slider = h(
            "input",
            type="range",
            max=self.source.end,
            value=at,
            aria_label=label,
            key="cursor",
            on_change=slide,
        )
        # The plot is the slider's track, so that it takes no room from the table or the moves.
        # It waits for the analysis to stop, since each redraw would swallow a tap on the stepper.
        plotted = self._analysis.verdicts and self._analysing is None
        track = h("div.track", self._analysis.plot() if plotted else None, slider)
        back = step("first", -self.source.end), step("previous", -1)
        return h(
            "div.stepper", back, track, step("next", 1), step("last", self.source.end), dir="ltr"
        )

    # The review.

    def _marked(self) -> int | None:
        """The next step, if it is a poor move."""
        verdict = self._analysis.verdicts.get(self.source.cursor + 1)
        return self.source.cursor + 1 if verdict and verdict.mark else None

    def advice(self) -> str | None:
        at = None if self._analysing else self._marked()
        return None if at is None else self._analysis.verdicts[at].best

    def status(self) -> str | None:
        if self._analysing:
            return t("review.analysing")
        at = self._marked()
        return self._outcome() if at is None else self._comment(at)

    def _outcome(self) -> str | None:
        """At the last step, who won and why. The board alone cannot show a loss on time."""
        result = self._match.steps[self.source.cursor].result
        if result is None or self._match.rules.solo:
            return None
        winners = phrases.verdict(self.source.players, result.winners, self.source.left)
        return f"{winners} · {why_ended(self.source.game, result)}"

    def _comment(self, at: int) -> str:
        assert self._words
        step, verdict = self._match.steps[at], self._analysis.verdicts[at]
        written = partial(self._words.written, self._match.view(step.seat, at - 1))
        return t(
            f"review.mark.{verdict.mark}", played=written(step.action), best=written(verdict.best)
        )

    def title(self) -> str | None:
        """The variant's name gives way to the buttons."""
        return t(f"{self.source.game}.name") if self._words else None

    def tools(self) -> Child:
        if self._words is None:
            return None
        if self._analysing is None:
            label = t("review.analysis" if self._analysis.finished else "review.analyse")
            statistics = self._words.statistics
            show = partial(self._show_statistics, statistics) if statistics else None
            dice = button("dice", t("review.dice"), show) if show else None
            return h("div.review-tools", dice, button("analyse", label, self._analyse))
        # `_progressed` updates the bar in place, since a redraw would swallow a click on Stop.
        count = len(self._analysis.moves)
        progress = h("progress", id="reviewed", max=count, aria_label=t("review.analysing"))
        return h("div.review-tools", progress, button("stop", t("review.stop"), self._stop))

    def _analyse(self) -> None:
        if self._analysis.finished:
            self._show_findings()
        elif self._analysing is None:
            self._analysing = tasks.spawn(self._run_analysis())
            self.source.changed()

    async def _run_analysis(self) -> None:
        try:
            await self._analysis.run(self._progressed)
            self._show_findings()
        except bundles.DownloadError:
            sheets.toast(t("common.fault.download_help"))
        finally:
            self._analysing = None
            self.source.changed()

    def _progressed(self) -> None:
        if progress := dom.element("reviewed"):
            progress.value = len(self._analysis.verdicts)

    def _stop(self) -> None:
        if self._analysing:
            self._analysing.cancel()

    def _show_findings(self) -> None:
        def finding(at: int) -> Child:
            assert self._words
            seat = self._match.steps[at].seat or 0
            occasion = self._words.occasion(self._match.view(seat, at - 1))
            who = h(
                "b", name_of(self.source.players, seat, self._match.steps[at].left), " · ", occasion
            )
            label = h("span", who, h("br"), self._comment(at))
            return button(f"finding:{at}", label, sheets.closing(partial(self.source.go, at - 1)))

        worst = self._analysis.worst()
        sides = t("review.plot_sides", name=name_of(self.source.players, 0))
        if phrases.is_you(self.source.players, 0):
            sides = t("review.plot_sides.you")
        found = h("div.stack.findings", map(finding, worst)) if worst else h("p", t("review.clean"))
        plot = self._analysis.plot(self.source.cursor)
        sheets.show(t("review.findings"), plot, h("p.faint", sides), found, name="findings")

    # The menu.

    def menu(self) -> Child:
        game, match = self.source.game, self._match
        on = None if match.steps[self.source.cursor].result else self._play_on
        written_as = notation(game)
        save = partial(self._export, written_as) if written_as else None
        return (
            button("play-on", t("review.play_on"), on or sheets.close, "again", disabled=not on),
            button("share", t("common.share"), partial(share_match, match), "share"),
            button("export", t(f"{game}.export"), save, "download") if save else None,
            button("hands", t("review.hands"), self._choose_hand, "person")
            if match.rules.hidden
            else None,
        )

    def _play_on(self) -> None:
        """Play on from the cursor in a new match, so that the old one stays as it ended."""
        table.start(play_on(self._match, self.source.cursor), replace=False, origin=CONTINUED)

    def _export(self, written_as: Notation) -> None:
        try:
            text = export(self._match, self._saved)
        except RecordError as error:
            sheets.toast(problem(error, self.source.game))
        else:
            files.save_file(f"joodi-{self._saved.key}{written_as.suffix}", text)

    def _show_statistics(self, statistics: Callable[[Match], Child]) -> None:
        sheets.show(t("review.dice_title"), statistics(self._match), name="dice")

    def _choose_hand(self) -> None:
        def choose(seat: int | None) -> None:
            sheets.close()
            self.source.watch(seat)

        seats = range(self._match.seats)
        offered = [(seat, own_name(self.source.players, seat)) for seat in seats]
        label = t("review.hands")
        sheets.show(
            label, choices("hand", label, offered, self.source.watching, choose), name="hands"
        )
