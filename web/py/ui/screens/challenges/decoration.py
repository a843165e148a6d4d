"""Around a challenge: its goal, its lesson, and its stars."""

from __future__ import annotations

from functools import partial
from typing import Any

from ....challenges import PLAYING, WON, Level, levels
from ....challenges.worker import ReplyJob
from ....engines.core import View
from ....locales import t
from ....match import Match
from ....playback.challenge import ChallengeMatch
from ....wording.phrases import shown_facts
from ... import router
from ...platform.device import store
from ...platform.worker import bot_worker
from ...play.decoration import Decoration, Ending
from ...widgets import sheets
from ...widgets.controls import button, tool
from ...widgets.markup import Child, h
from ...widgets.stars import star_row


async def _reply(level: Level, match: Match) -> str:
    return await bot_worker.run(ReplyJob(level.game, level.id, match.dumps()))


class ChallengeDecoration(Decoration[ChallengeMatch]):
    scored = False

    def __init__(self, level: Level, day: int | None = None) -> None:
        super().__init__(ChallengeMatch(level, day, store, bot_worker, _reply))

    async def run(self) -> None:
        attempt = self.source
        if attempt.level.lesson and not (attempt.match.record.log or attempt.guided):
            self._show_goal()

    def advice(self) -> str | None:
        return self.source.next_in_solution()

    def title(self) -> str:
        daily = self.source.day is not None
        return t("common.daily") if daily else t("challenges.level", number=self.source.number)

    def _goal(self) -> str:
        goal = self.source.level.goal
        return t(f"{self.source.game}_goals.{goal['kind']}", **shown_facts(goal))

    def _note(self) -> str:
        note, facts = self.source.standing.note, self.source.standing.facts
        return t(f"{self.source.game}_goals.note.{note}", **shown_facts(facts)) if note else ""

    def _show_goal(self) -> None:
        lesson = self.source.level.lesson
        taught = h("p", t(f"{self.source.game}_goals.lesson.{lesson}")) if lesson else None
        go = button("begin", t("common.start"), sheets.close, look="primary")
        sheets.show(self.title(), taught, h("p", h("b", self._goal())), go, name="lesson")

    def banner(self) -> Child:
        return h("b", self._goal()), h("p.note", self._note())

    def tools(self) -> Child:
        return tool("retry", t("challenges.retry"), self.source.retry, "again")

    def menu(self) -> Child:
        return button("goal", t("challenges.goal"), self._show_goal, "star")

    def won(self, view: View[Any]) -> bool:
        return self.source.standing.state == WON

    def status(self) -> str | None:
        state = self.source.standing.state
        return None if state == PLAYING else t(f"challenges.{state}")

    def ending(self, view: View[Any]) -> Ending:
        state, stars = self.source.standing.state, self.source.standing.stars
        route = "#/challenges" + (f"/{self.source.game}" if self.source.day is None else "")
        onward = (
            state == WON
            and self.source.day is None
            and self.source.number < len(levels(self.source.game))
        )
        go_on = partial(router.go, f"{route}/{self.source.number + 1}", True)
        guide = sheets.closing(partial(self.source.retry, guided=True))
        look = "" if state == WON else "primary"
        buttons = h(
            "div.buttons",
            button("next-level", t("challenges.next"), go_on, look="primary") if onward else None,
            button(
                "retry", t("challenges.retry"), sheets.closing(self.source.retry), "again", look
            ),
            None if state == WON else button("solution", t("challenges.solution"), guide, "hint"),
            button("levels", t("common.challenges"), partial(router.go, route, True)),
        )
        verdict = h("div.verdict", star_row(stars), h("p", self._note() or self._goal()))
        helped = (
            h("p.notice", t("challenges.guided")) if self.source.guided and state == WON else None
        )
        return Ending((verdict, helped, buttons), t(f"challenges.{state}"))
