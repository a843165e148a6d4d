"""One attempt at a level."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from ... import challenges
from ...challenges import PLAYING, WON, Level, levels
from ...engines.core import CHANCE, View
from ...locales import t
from .. import router, sheets
from ..device import shelf
from ..markup import Child, h
from ..phrases import shown_facts
from ..play.local_session import LocalSession
from ..play.session import Ending
from ..storage import progress
from ..storage.attempts import Attempt, AttemptSlot
from ..thinker import thinker
from ..widgets import button, tool
from .lists import key_of, star_row, unlocked


class ChallengeSession(LocalSession):
    can_hint = scored = False

    def __init__(self, level: Level, day: int | None = None) -> None:
        self._level, self._day = level, day
        self._number = levels(level.game).index(level) + 1
        self._progress_key = key_of(level) if day is None else f"daily.{day}"
        self.key = f"challenge.{self._progress_key}"
        self._slot = AttemptSlot(shelf, key_of(level), day)
        stored = self._slot.open()
        # Only the day's challenge can have left an attempt at a level that is still locked.
        if stored is None and day is not None and self._number > unlocked(level.game):
            stored = self._slot.take_over()
        match, self._guided = stored or Attempt(challenges.start(level))
        super().__init__(match)
        self._judge()

    def _judge(self, pending: str = "") -> None:
        self._standing = challenges.judge(self._level, self.match)
        # A round's sheet belongs to a level that goes on after that round.
        self.pauses = self._standing.state == PLAYING
        if self._standing.state == PLAYING and (self.match.record.log or pending or self._guided):
            self._slot.keep(Attempt(self.match, self._guided), pending)
            return
        self._slot.clear()
        if self._standing.state == WON:
            if self._guided:
                self._standing = replace(self._standing, stars=1)
            progress.award(shelf, {self._progress_key: self._standing.stars})

    @property
    def last(self) -> int:
        """A level that is decided stops short of the deal or roll that would follow."""
        steps = self.match.steps
        last = len(steps) - 1
        while self._standing.state != PLAYING and steps[last].seat == CHANCE:
            last -= 1
        return last

    async def run(self) -> None:
        if self._level.lesson and not (self.match.record.log or self._guided):
            self._show_goal()
        try:
            await super().run()
        finally:
            sheets.close()  # the lesson may have opened just as the player was leaving

    def begin(self, action: str) -> None:
        self._judge(pending=action)

    def moved(self) -> None:
        self._judge()
        super().moved()

    def idle(self) -> None:
        if self._standing.state == PLAYING:
            super().idle()

    def knows(self, action: str) -> bool:
        """No goal is met by agreeing a draw."""
        return action not in self.match.rules.any_time

    def bot_to_act(self) -> int | None:
        seat = super().bot_to_act()
        return seat if seat == self.match.turn else None

    async def bot_action(self, seat: int) -> str:
        request = {"level": self._level.id, "record": self.match.dumps()}
        return str(await thinker.ask("challenges", self.game, request))

    def can_undo(self, seat: int) -> bool:
        return False

    def can_resign(self) -> bool:
        return False

    def advice(self) -> str | None:
        """The solution's next action, for as long as the player keeps to it."""
        seat, solution = self._level.seat, self._level.solution
        played = [
            each.action.partition(" = ")[0] for each in self.match.record.log if each.seat == seat
        ]
        on_course = self._guided and self.match.turn == seat and played == solution[: len(played)]
        return next(iter(solution[len(played) :]), None) if on_course else None

    def _retry(self, guided: bool = False) -> None:
        self._guided = guided
        self.match = challenges.start(self._level)
        self.epoch += 1
        self.moved()

    # Words.

    def title(self) -> str:
        daily = self._day is not None
        return t("challenges.daily") if daily else t("challenges.level", number=self._number)

    def _goal(self) -> str:
        goal = self._level.goal
        return t(f"{self.game}_goals.{goal['kind']}", **shown_facts(goal))

    def _note(self) -> str:
        note, facts = self._standing.note, self._standing.facts
        return t(f"{self.game}_goals.note.{note}", **shown_facts(facts)) if note else ""

    def _show_goal(self) -> None:
        lesson = self._level.lesson
        taught = h("p", t(f"{self.game}_goals.lesson.{lesson}")) if lesson else None
        go = button("begin", t("common.start"), sheets.close, look="primary")
        sheets.show(self.title(), taught, h("p", h("b", self._goal())), go, name="lesson")

    def banner(self) -> Child:
        return h("b", self._goal()), h("p.note", self._note())

    def tools(self) -> Child:
        return tool("retry", t("challenges.retry"), self._retry, "again")

    def menu(self) -> Child:
        return button("goal", t("challenges.goal"), self._show_goal, "star")

    def won(self, view: View[Any]) -> bool:
        return self._standing.state == WON

    def status(self) -> str | None:
        state = self._standing.state
        return None if state == PLAYING else t(f"challenges.{state}")

    def ending(self, view: View[Any]) -> Ending | None:
        state, stars = self._standing.state, self._standing.stars
        if state == PLAYING:
            return None
        route = "#/challenges" + (f"/{self.game}" if self._day is None else "")
        onward = state == WON and self._day is None and self._number < len(levels(self.game))
        go_on = partial(router.go, f"{route}/{self._number + 1}", True)
        guide = sheets.closing(partial(self._retry, guided=True))
        look = "" if state == WON else "primary"
        buttons = h(
            "div.buttons",
            button("next-level", t("challenges.next"), go_on, look="primary") if onward else None,
            button("retry", t("challenges.retry"), sheets.closing(self._retry), "again", look),
            None if state == WON else button("solution", t("challenges.solution"), guide, "hint"),
            button("levels", t("common.challenges"), partial(router.go, route, True)),
        )
        verdict = h("div.verdict", star_row(stars), h("p", self._note() or self._goal()))
        helped = h("p.notice", t("challenges.guided")) if self._guided and state == WON else None
        return Ending((verdict, helped, buttons), t(f"challenges.{state}"))
