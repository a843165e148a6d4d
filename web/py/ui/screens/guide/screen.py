"""The table screen of a guided round. After each draw it says the step, and points."""

from __future__ import annotations

import asyncio

from ....guide.script import Step
from ....locales import t
from ....playback.guide import GuidedRound
from ...platform import dom, sound, speech, tasks
from ...play import chrome
from ...play.screen import TableScreen
from ...widgets import sheets
from . import pointer
from .decoration import GuideDecoration

REMARK_STAYS, LETTERS_A_SECOND = 1.2, 22  # s, and a slow reader's speed


class GuideScreen(TableScreen):
    def __init__(self, source: GuidedRound) -> None:
        self._round, self._walk, self._guide = source, source.walk, GuideDecoration(source)
        self._remark: tuple[Step, str] | None = None
        self._forgetting: asyncio.Task[None] | None = None
        self._focused: Step | None = None
        super().__init__(self._guide, lambda _: self._draw())

    def refuse(self, why: str) -> None:
        """In the sentence's place, since a toast would lie over the table."""
        declined, self._round.declined = self._round.declined, ""
        if declined:
            why = t(f"guide.{declined}")
        else:
            sound.play("refuse", 0.6)
        self._remark = self._walk.step, why
        if self._forgetting:
            self._forgetting.cancel()
        seconds = REMARK_STAYS + len(why) / LETTERS_A_SECOND
        self._forgetting = tasks.spawn_for_screen(self._forget_remark(seconds))
        self.refresh()

    async def _forget_remark(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._remark = None
        self.refresh()

    def _draw(self) -> None:
        walk, guide, state = self._walk, self._guide, self.sequencer.state
        at_rest = state.takes_input and not self.sequencer.behind
        step = walk.step if at_rest and not (walk.waiting or walk.finished) else None
        if step and step.until and step.until([spot.key for spot in self.table.spots()]):
            self._round.advance()
            step = None if walk.waiting else walk.step
        said, guide.up = guide.words, step
        guide.aside = bool(step and self._remark and self._remark[0] is step) or walk.missed
        guide.words = self._words(step)
        chrome.draw(self)
        if guide.words != said and (step or walk.missed):
            sheets.announce(guide.words)
            speech.say(guide.words)
        pointed = pointer.point(self._touch(step), step.show) if step else pointer.point((), ())
        if step and step is not self._focused and not sheets.is_open():
            self._focused = step
            dom.focus("#guide button" if step.only_read else pointed or "#spots [data-live]")

    def _touch(self, step: Step) -> tuple[str, ...]:
        wanted = self._walk.wanted
        if step.goal and (self.hints.advice or wanted != step.do[0]):
            return ()  # the ball has been placed, or the table marks the shot itself
        return step.touch or (self.table.next_touches(wanted) if wanted else ())

    def _words(self, step: Step | None) -> str:
        walk, moving = self._walk, self.sequencer.state.moving
        if step and self._remark and self._remark[0] is step:
            return self._remark[1]
        if step:
            set_up = step.goal and self.hints.advice  # the table's own words for a shot
            return set_up or t(f"guide_{walk.game}.{step.name}")
        if walk.missed:
            return t("guide.missed")
        if walk.finished:
            return t("guide.finished")
        if walk.jumps:
            return t("guide.later")
        if self.table.view.turn not in self.here:
            return t("guide.watch")
        # The sentence stays while the player's own action is shown.
        return self._guide.words if moving else ""
