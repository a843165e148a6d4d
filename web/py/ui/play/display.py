"""Carries out on the page what the sequencer decides to show."""

from __future__ import annotations

from typing import Any

from ...engines.core import IllegalAction, View
from ...locales import t
from ...match.match import SEAT_ACTIONS
from ...playback.announcer import Announcer
from ...wording.phrases import about
from ..platform import sound, speech
from ..widgets import sheets
from ..widgets.controls import button
from . import chrome, result
from .gestures import Gestures
from .screen import TableScreen


class TableDisplay:
    def __init__(self, screen: TableScreen, gestures: Gestures) -> None:
        self._screen, self._table, self._gestures = screen, screen.table, gestures
        self._announcer = Announcer(screen.sequencer)

    def jump_to(self, view: View[Any]) -> None:
        self._gestures.abandon()
        self._screen.show_to_viewer(view)

    async def animate(self, before: View[Any], after: View[Any]) -> None:
        self._gestures.abandon()
        rolled = self._announcer.is_roll(before, after)
        if after.action in SEAT_ACTIONS and after.actor is not None:
            source = self._screen.source
            text = about(f"common.step.{after.action}", source.players, after.actor, source.left)
            (sheets.announce if after.result else sheets.toast)(text)
            self._screen.stepped(before, after)
            return
        if text := self._table.describe(before, after):
            sheets.announce(text)
            speech.say(text if rolled else "", roll=True)
        await self._table.animate(before, after)
        self._screen.stepped(before, after)

    def show(self, view: View[Any]) -> None:
        self._table.show(view)

    async def pause(self, ms: int) -> None:
        await self._screen.stage.pause(ms)

    def conceal(self) -> None:
        sheets.hush()

    def ends_round(self, view: View[Any]) -> bool:
        return self._table.round_end(view) is not None

    async def read_round(self, view: View[Any]) -> None:
        await sheets.until_closed()
        if round_end := self._table.round_end(view):
            go_on = button("next-round", t("common.next_round"), sheets.close, look="primary")
            word = self._screen.parting and self._screen.parting()
            sheets.show(round_end[0], word, round_end[1], go_on, name="round")
            speech.say(round_end[0])
            await sheets.until_closed()

    def forced(self) -> str | None:
        return self._table.forced()

    def refuse(self, error: IllegalAction) -> None:
        self._screen.refuse(self._table.refusal(error))

    def refresh(self) -> None:
        self._screen.refresh()
        self._call_turn()

    def _call_turn(self) -> None:
        seat, screen = self._announcer.turn_to_call(), self._screen
        if seat is not None and len(screen.here) == 1:
            speech.say(t("common.your_turn"))
        elif seat is not None:
            speech.say(t("common.turn_of", name=screen.name(seat)))

    def mark(self) -> None:
        chrome.mark_state(self._screen)

    def rest(self, arrived: bool) -> None:
        screen, decoration, view = self._screen, self._screen.decoration, self._table.view
        screen.hints.advise(decoration.advice())
        was_over = screen.ending is not None
        screen.ending = decoration.ending(view) if screen.source.over(view) else None
        self.refresh()
        if arrived:
            sheets.announce(chrome.status(screen))
        if screen.ending and arrived and not was_over:
            sound.play("win" if decoration.won(view) else "knock")
            speech.say(result.title(screen))
        if not was_over or sheets.showing("result"):
            result.show(screen)
        self._gestures.settle()
        screen.hints.resume()
