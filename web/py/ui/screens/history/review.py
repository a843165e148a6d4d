"""Around a match under review: the stepper, the coach's verdicts, and export."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from ....coach import Verdict, accuracy
from ....engines.core import RecordError
from ....engines.core.plugin import Notation
from ....engines.core.registry import LISTINGS
from ....locales import separated, t
from ....match import Match
from ....match.files import notation, play_on
from ....playback.review import ReviewedMatch
from ....storage.exchange import export
from ....storage.saved import CONTINUED, Saved
from ....wording import phrases
from ....wording.phrases import own_name, problem, why_ended
from ... import router
from ...platform import device, dom, files
from ...play.decoration import Decoration
from ...play.plugin import scene_for
from ...widgets import regions, sheets
from ...widgets.controls import button, choices, tool
from ...widgets.deeper import deeper_button
from ...widgets.markup import Child, h
from ...widgets.sharing import share_match
from .. import table
from . import comments, findings, stepper
from .analyser import Analyser
from .deeper import DeeperLooks
from .every_move import EveryMove
from .plot import plot

LINE_PACE = 1.1  # s for each action of a line


class ReviewDecoration(Decoration[ReviewedMatch]):
    def __init__(self, match: Match, saved: Saved) -> None:
        super().__init__(ReviewedMatch(match, under_way=not (match.result or saved.imported)))
        self._match, self._saved = match, saved
        load_words = scene_for(match.view(None)).review
        words = load_words() if load_words else None
        self._statistics = words.statistics if words else None
        self._analyser = Analyser(self.source, saved, words)
        self._analysis = self._analyser.analysis
        moves = words.moves if words else None
        self._moves = EveryMove(self.source, self._analysis, moves) if moves else None
        self._commented: Verdict | None = None
        self._deeper = DeeperLooks(match, self._looked_deeper)

    async def run(self) -> None:
        self.source.decider = self._decider
        try:
            with dom.listening("keydown", self._key_pressed):
                await self._analyser.recall()
                self._progressed()
                await router.stay()
        finally:
            self._analyser.stop()
            del self.source.decider

    # Stepping.

    def _key_pressed(self, event: Any) -> None:
        source = self.source
        moves: dict[str, Callable[[], None]] = {
            "PageUp": partial(self._to_mistake if event.shiftKey else source.step, -1),
            "PageDown": partial(self._to_mistake if event.shiftKey else source.step, 1),
            "Home": partial(source.go, 0),
            "End": partial(source.go, source.end),
        }
        if not sheets.is_open() and event.key in moves:
            event.preventDefault()
            moves[event.key]()

    def _to_mistake(self, by: int) -> None:
        """To the position before it. After the last comes the first."""
        stops = [at - 1 for at in self._analysis.mistakes(self.source.people)][::by]
        if stops:
            self.source.go(
                next((at for at in stops if (at - self.source.place) * by > 0), stops[0])
            )

    def _slide(self, at: int) -> None:
        dots = [each - 1 for each in self._analysis.turning_points(self.source.people)]
        self.source.go_near(at, dots)

    def panel(self) -> Child:
        return self._moves.markup if self._moves else None

    def footer(self) -> Child:
        more = stepper.coach_buttons(self._to_mistake, self._play_on)
        return stepper.stepper(self.source, self._slide, more if self._analyser.offered else None)

    def drawn(self) -> None:
        """All that changes as verdicts come in. None of it is a region that has other buttons."""
        source, analysis = self.source, self._analysis
        marked = bool(analysis.mistakes(source.people))
        goes_on = not self._match.steps[source.place].result
        stepper.update(
            source.place, {"previous-mistake": marked, "next-mistake": marked, "try-again": goes_on}
        )
        regions.fill("plot", plot(source, analysis) if analysis.verdicts else None)
        regions.fill("review-tools", self._tools())
        if self._moves:
            self._moves.update()
        if progress := dom.element("reviewed"):
            progress.value = len(analysis.asked)
        for seat in range(self._match.seats):
            share = accuracy(analysis.verdicts.values(), seat)
            regions.fill(f"accuracy-{seat}", None if share is None else self._accuracy(share))

    def _accuracy(self, share: float) -> Child:
        """With more than two plates, there is no room for the word."""
        word = h("span.unseen" if self._match.seats > 2 else "span", t("review.accurate"), " ")
        return word, h("bdi", comments.percent(share))

    def badge(self, seat: int) -> Child:
        return h("span.accurate", id=f"accuracy-{seat}")

    # The verdict on the next step.

    def _decider(self, at: int) -> int | None:
        verdict = self._verdict_on(at + 1)
        return verdict.seat if verdict and verdict.mark else None

    def _verdict_on(self, step: int) -> Verdict | None:
        return self._deeper.verdicts.get(step) or self._analysis.verdicts.get(step)

    @property
    def _verdict(self) -> Verdict | None:
        return self._verdict_on(self.source.place + 1)

    async def _look_deeper(self, verdict: Verdict) -> None:
        if not self._analyser.closed():
            await self._deeper.look(verdict)

    def _looked_deeper(self, step: int) -> None:
        if step == self.source.place + 1 and self.source.fork is None:
            self.source.refresh()

    def advice(self) -> str | None:
        verdict = self._verdict
        return verdict.best if verdict and verdict.mark and self.source.fork is None else None

    def _comment(self) -> comments.Comment | None:
        verdict, words = self._verdict, self._analyser.words
        if not (verdict and words):
            return None
        deeper = verdict.step in self._deeper.verdicts
        return comments.on(verdict, self.source, self._analysis, words, deeper)

    def status(self) -> str | None:
        comment = self._comment() if self.source.fork is None else None
        return f"{comment.headline} {comment.why}".strip() if comment else self._outcome()

    def _outcome(self) -> str | None:
        """At the last step, who won and why. The board alone cannot show a loss on time."""
        result = self._match.steps[self.source.place].result
        if result is None or self._match.rules.solo:
            return None
        winners = phrases.verdict(self.source.players, result.winners, self.source.left)
        return separated(winners, why_ended(self.source.game, result))

    def comment(self) -> Child:
        verdict = self._commented = self._verdict
        if verdict is None or (comment := self._comment()) is None:
            return None
        side: Child
        if self.source.fork is not None:
            leave = partial(self.source.go, self.source.fork)
            text, side = self._line(), tool("leave-line", t("review.leave_line"), leave, "close")
        else:
            text = h("p.said", h("b", comment.headline), " ", h("span", comment.why))
            line = comments.line_of(verdict, self.source)
            show = partial(self._play_line, line)
            side = button("line", t("review.line"), show, "eye", "bare") if line else None
            if self._deeper.offered and verdict.step not in self._deeper.verdicts:
                look = partial(self._look_deeper, verdict)
                side = side, deeper_button(look, verdict.step in self._deeper.awaited)
        return h(f"div.comment.{comment.look}", h("div", text, tabindex=0), side)

    def _line(self) -> Child:
        words, shown = self._analyser.words, self.source.cursor - self.source.place
        assert words
        actions = [
            h("li", words.written(view, action), aria_current=count == shown or None)
            for count, (view, action) in enumerate(self.source.line(), 1)
        ]
        return h("ol.line", actions, aria_label=t("review.line"))

    async def _play_line(self, actions: list[str]) -> None:
        """Until its end, or until the player steps."""
        source = self.source
        source.show_line(actions)
        epoch, start = source.epoch, source.cursor
        for at in range(start, start + len(source.line())):
            await asyncio.sleep(LINE_PACE if at > start else LINE_PACE / 3)
            if (source.epoch, source.cursor) != (epoch, at):
                return
            source.step(1)

    # Analysing.

    def title(self) -> str | None:
        """The variant's name gives way to the buttons."""
        return t(f"{self.source.game}.name") if self._analyser.offered else None

    def tools(self) -> Child:
        return h("div.review-tools", id="review-tools") if self._analyser.offered else None

    def _tools(self) -> Child:
        analysis = self._analysis
        if self._analyser.running:
            label = t("review.analysing")
            progress = h("progress", id="reviewed", max=len(analysis.steps), aria_label=label)
            return progress, button("stop", t("review.stop"), self._analyser.stop)
        show = partial(self._show_statistics, self._statistics) if self._statistics else None
        dice = button("dice", t("review.dice"), show) if show else None
        if analysis.asked and analysis.finished:
            return dice, button("analyse", t("review.summary"), self._analyse)
        label = t("review.resume" if analysis.asked else "review.analyse")
        return dice, button("analyse", label, self._analyse, look="primary")

    def _analyse(self) -> None:
        source, began_at = self.source, (self.source.epoch, self.source.cursor)

        def finished() -> None:
            # A sheet would interrupt someone who has gone on to something else.
            if began_at == (source.epoch, source.cursor) and not sheets.is_open():
                self._show_findings()

        if self._analyser.running or self._analyser.closed():
            return
        if self._analysis.finished:
            self._show_findings()
        else:
            self._analyser.start(self._progressed, finished)
            self.drawn()

    def _progressed(self) -> None:
        if dom.element("review-tools"):
            self.drawn()
        if self._verdict is not self._commented:
            self.source.refresh()

    def _show_findings(self) -> None:
        analyser, source = self._analyser, self.source
        if analyser.words and self._analysis.verdicts:
            findings.show(source, self._analysis, analyser.words, analyser.new_drills, source.go)
        else:
            hidden = source.hides_hands(source.end) and len(source.people) != 1
            sheets.toast(t("review.hands_hidden" if hidden else "review.no_choices"))

    # The menu.

    def menu(self) -> Child:
        source, match = self.source, self._match
        on = None if match.steps[source.place].result else self._play_on
        written_as = notation(source.game)
        save = partial(self._export, written_as) if written_as else None
        on_board = LISTINGS[source.game].board and device.library.find(self._saved.key)
        shows_hands = match.rules.hidden and not source.hides_hands(source.place)
        return (
            button("play-on", t("review.play_on"), on or sheets.close, "again", disabled=not on),
            button("board", t("common.board"), self._to_board, "squares") if on_board else None,
            button("share", t("common.share"), partial(share_match, match), "share"),
            button("export", t(f"{source.game}.export"), save, "download") if save else None,
            button("hands", t("review.hands"), self._choose_hand, "person")
            if shows_hands
            else None,
        )

    def _play_on(self) -> None:
        """Play on from the cursor in a new match, so that the old one stays as it ended."""
        self._analyser.note_help()
        table.start(play_on(self._match, self.source.place), replace=False, origin=CONTINUED)

    def _to_board(self) -> None:
        self._analyser.note_help()
        router.go(f"#/board/{self.source.game}/{self._saved.key}/{self.source.place}")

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
            label, choices("hand", label, offered, self.source.chosen, choose), name="hands"
        )
