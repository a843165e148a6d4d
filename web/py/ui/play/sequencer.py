"""Shows a session's steps one by one, and decides whose view is on the table."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from ...engines.core import CHANCE, View
from ...engines.core.registry import variants
from ...locales import t
from ...match.match import FLAG, LEAVE, RESIGN
from .. import device, sheets
from ..markup import Child
from ..phrases import name_of
from ..storage.notes import MatchNotes
from ..widgets import button
from .gestures import Gestures
from .session import Session
from .stage import Stage
from .table import Table

LONGEST_RECAP = 24  # steps


class Sequencer(ABC):
    table: Table[Any]
    stage: Stage
    gestures: Gestures

    def __init__(self, session: Session) -> None:
        self.session = session
        self.notes = MatchNotes(device.shelf, session.key)
        self.shown, self._epoch = session.last, session.epoch
        self.viewer = self._lone_viewer()
        rules = variants(session.game)[session.view(self.viewer, self.shown).options["variant"]]
        self.hidden, self.solo = rules.hidden, rules.solo
        self.side = (self.here or [session.watching or 0])[0]  # whose side is at the bottom
        self.covered_for: int | None = None
        self.moving = False
        self.woken = asyncio.Event()

    @abstractmethod
    def refresh(self) -> None:
        """Draw everything again."""

    @property
    def here(self) -> Sequence[int]:
        return self.session.here

    @property
    def behind(self) -> bool:
        return (self.shown, self._epoch) != (self.session.last, self.session.epoch)

    @property
    def passes_device(self) -> bool:
        return self.hidden and len(self.here) > 1

    def name(self, seat: int) -> str:
        return name_of(self.session.players[: 1 if self.solo else None], seat, self.session.left)

    async def catch_up(self) -> None:
        """Returns once the newest step stands on the table, in the right view."""
        session = self.session
        while True:
            if self._epoch != session.epoch or not session.first <= self.shown <= session.last:
                self.shown, self._epoch = session.last, session.epoch
                self._show(self.viewer if self.viewer in self.here else self._lone_viewer())
            elif self.shown < session.last:
                await self._step(fresh=True)
            elif (seat := self._next_viewer()) == self.viewer:
                return
            # After a resignation, the one person left may not be the one who holds the device.
            elif self.passes_device or (self.hidden and self.here):
                await self._hand_over(seat)
            else:
                self._show(seat)

    async def recap(self) -> None:
        """Show again what has happened since the viewer last acted, or since the deal."""
        session, seat = self.session, self._next_viewer()
        start = self.shown
        while start > max(session.first, self.shown - LONGEST_RECAP):
            actor = session.view(seat, start).actor
            if actor == seat:
                break
            start -= 1
            if actor == CHANCE and self.hidden:
                break
        self.moving, end, self.shown = True, self.shown, start
        self._show(seat)
        self.refresh()
        while self.shown < min(end, session.last) and self._epoch == session.epoch:
            await self._step(fresh=False)

    async def recall_round(self) -> None:
        """One who left as a round ended has yet to read how it was scored."""
        session = self.session
        for at in range(self.shown, max(session.first, self.shown - LONGEST_RECAP), -1):
            view = session.view(self.viewer, at)
            if round_end := self._round_end(view):
                self._show_round(*round_end)
                await sheets.until_closed()
            if round_end or view.actor in self.here:
                return

    def _round_end(self, view: View[Any]) -> tuple[str, Child] | None:
        stops = self.session.pauses and view.actor != CHANCE and view.chance
        return self.table.round_end(view) if stops else None

    def _show_round(self, title: str, body: Child) -> None:
        go_on = button("next-round", t("common.next_round"), sheets.close, look="primary")
        sheets.show(title, body, go_on, name="round")

    async def _step(self, fresh: bool) -> None:
        self.moving = True
        self.gestures.abandon()
        before, after = self.table.view, self.session.view(self.viewer, self.shown + 1)
        self.shown += 1
        if after.action in (RESIGN, FLAG, LEAVE) and after.actor is not None:
            words = t(f"common.step.{after.action}", name=self.name(after.actor))
            (sheets.announce if after.result else sheets.toast)(words)
        else:
            if words := self.table.describe(before, after):
                sheets.announce(words)
            await self.table.animate(before, after)
        self.table.show(after)
        if self.shown < self.session.last:
            self.refresh()
        if fresh and (round_end := self._round_end(after)):
            await self._end_round(*round_end)

    async def _end_round(self, title: str, body: Child) -> None:
        self.refresh()
        self.stage.hurried = False
        await self.stage.pause(500)
        await sheets.until_closed()
        self._show_round(title, body)
        await sheets.until_closed()
        if self.passes_device:
            self._hide()  # everyone is looking, and the next hands are about to be dealt

    def _lone_viewer(self) -> int | None:
        return self.here[0] if len(self.here) == 1 else self.session.watching

    def _next_viewer(self) -> int | None:
        turn = self.table.view.turn
        if len(self.here) < 2:
            return self._lone_viewer()
        if turn in self.here:
            return turn
        return self.viewer if self.viewer in self.here else None

    async def _hand_over(self, seat: int | None) -> None:
        if self.viewer is not None:
            await self.stage.pause(350)
        self._hide()
        if seat is None:
            return
        self.covered_for, self.moving, self.stage.hurried = seat, False, False
        self.refresh()
        while self.covered_for is not None and not self.behind:
            self.woken.clear()
            await self.woken.wait()
        lifted, self.covered_for = self.covered_for is None, None
        if lifted and not self.behind:
            await self.recap()

    def _hide(self) -> None:
        """What was said or refused may name a hidden tile or card too."""
        if self.viewer is not None:
            sheets.hush()
        self._show(None)

    def _show(self, seat: int | None) -> None:
        self.gestures.abandon()
        self.viewer = seat
        if seat is not None and (self.hidden or len(self.here) < 2):
            self.side = seat
        self.table.show(self.session.view(seat, self.shown))
        self.face_side()

    @abstractmethod
    def face_side(self) -> None:
        """Lay the table out again if another side is now at the bottom."""
