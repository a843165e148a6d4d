"""Around one decision to get right: what is asked, how the answer went and why, and what next."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import suppress

from ....coach.jobs import BatchJob
from ....coach.puzzle import Puzzle
from ....coach.words import GameWords
from ....locales import t
from ....match import Player
from ....playback.drill import ASKING, CHECKING, RIGHT, SHOWN, WRONG, DrillMatch
from ....wording.phrases import bare_name
from ....wording.short_names import shortened
from ...platform import bundles, dom, sound
from ...platform.worker import bot_worker
from ...play.decoration import Decoration
from ...widgets import regions, sheets
from ...widgets.controls import button
from ...widgets.markup import Child, h

OPPONENT = 3  # the level whose regular sits across a puzzle's table


def puzzle_match(puzzle: Puzzle, name: str, words: GameWords) -> DrillMatch:
    match = puzzle.match()
    seats = range(match.seats)
    players = [Player(name) if seat == match.turn else Player(bot=OPPONENT) for seat in seats]
    return DrillMatch(match, puzzle.answers, players, words.prepares)


class DrillDecoration(Decoration[DrillMatch], ABC):
    def __init__(self, source: DrillMatch, words: GameWords) -> None:
        super().__init__(source)
        self._words = words
        self._drawn_state = ASKING

    @abstractmethod
    def note(self) -> Child:
        """Beside the question: what kind of drill it is, or what the answer has changed."""

    @abstractmethod
    def record(self) -> None:
        """An answer was right or wrong, or was shown."""

    @abstractmethod
    def onward(self, look: str) -> Child:
        """The button that leads on."""

    async def run(self) -> None:
        source = self.source
        source.settled = self.record
        try:
            with suppress(bundles.DownloadError):  # the worker starts while the player thinks
                await bot_worker.run(BatchJob(source.game, []))
            while True:
                with suppress(bundles.DownloadError):
                    await source.consult(bot_worker)
                sheets.toast(t("common.fault.download_help"))
                if source.state == CHECKING:  # so it counts for nothing
                    source.retry()
        finally:
            del source.settled

    def banner(self) -> Child:
        return h("p.asked", h("b", t("drills.ask")), h("span.faint", self.note(), id="drill-note"))

    def tools(self) -> Child:
        if self.source.state != ASKING:
            return None
        return h(
            "div.review-tools", button("solution", t("drills.answer"), self.source.show_answer)
        )

    def advice(self) -> str | None:
        return self.source.answers[0] if self.source.state == SHOWN else None

    def status(self) -> str | None:
        if self.source.state in (ASKING, CHECKING):
            return t("drills.checking") if self.source.state == CHECKING else None
        return " ".join(self._feedback()).strip()

    def _feedback(self) -> tuple[str, str]:
        source = self.source
        view, players = source.view(source.seat, source.decision), shortened(source.players)
        action = self._words.written(view, source.played or source.answers[0])
        why = source.reason and self._words.reason(
            view, source.reason, lambda seat: bare_name(players, seat, source.left)
        )
        return t(f"drills.{source.state}", action=action), why or ""

    def footer(self) -> Child:
        """It takes the place of the status line and the controls. `drawn` fills in its words."""
        source, state = self.source, self.source.state
        if state in (ASKING, CHECKING):
            return None
        onward = self.onward("primary" * (state != WRONG))
        leads = state == WRONG or not onward
        retry = button("retry", t("drills.retry"), source.retry, look="primary" * leads)
        show = button("solution", t("drills.answer"), source.show_answer)
        buttons = h(
            "div.buttons",
            None if state == RIGHT else retry,
            show if state == WRONG else None,
            onward,
        )
        comment = h(f"div.comment.{state}", h("div", id="feedback", tabindex=0))
        return h("div.feedback", comment, buttons, data_answer=state)

    def drawn(self) -> None:
        state = self.source.state
        if state in (RIGHT, WRONG, SHOWN):
            headline, why = self._feedback()
            regions.fill("feedback", h("p.said", h("b", headline), " ", h("span", why)))
            if state != self._drawn_state:
                dom.focus("#footer .primary")
                if state != SHOWN:
                    sheets.announce(headline)
                    sound.play("win" if state == RIGHT else "refuse", 0.6)
        self._drawn_state = state
