"""Shows a session's steps one by one, and decides whose view is on the table."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from ...engines.core import CHANCE, Result, View
from ...engines.core.registry import variants
from ...locales import t
from ...match.match import FLAG, LEAVE, RESIGN
from .. import device, sheets
from ..phrases import name_of, own_name, verdict
from ..storage.notes import MatchNotes, RoundNote
from ..widgets import button
from .gestures import Gestures
from .session import Session
from .stage import Stage
from .table import Table

LONGEST_RECAP = 24  # steps
PASSED_ON = "passed_on"  # a note: the step after which the device was handed over
FORFEITS = (RESIGN, FLAG, LEAVE)


class Sequencer(ABC):
    table: Table[Any]
    stage: Stage
    gestures: Gestures

    def __init__(self, session: Session) -> None:
        self.session = session
        self.notes = MatchNotes(device.shelf, session.key)
        self.rounds = RoundNote(self.notes)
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

    def verdict(self, result: Result) -> str:
        session = self.session
        if self.solo:
            return t("common.practice_over")
        return verdict(session.players, result.winners, session.left)

    @property
    def last_holder(self) -> int | None:
        """Who just played and passed the device on, while the next cover is still down."""
        actor = self.table.view.actor
        passed_on = self.covered_for is not None and self.notes.get(PASSED_ON) == self.shown
        return actor if passed_on and actor in self.here else None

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
        """Show a round's sheet that is unread here: after a reload, or on arriving by link."""
        view = self._unanswered_round() or self.rounds.unread
        now = self.table.view
        if view and view.scores == now.scores and not (now.result or self.rounds.is_read(view)):
            await self._read_round(view)

    def _unanswered_round(self) -> View[Any] | None:
        """The last round's end, unless everybody here has played since."""
        session, waiting = self.session, set(self.here)
        for at in range(self.shown, max(session.first - 1, self.shown - LONGEST_RECAP), -1):
            view = session.view(self.viewer, at)
            if self._stops_at(view):
                return view
            waiting -= {view.actor}
            if self.here and not waiting:
                break
        return None

    def _stops_at(self, view: View[Any]) -> bool:
        between = (
            self.session.pauses
            and view.actor not in (None, CHANCE)
            and view.chance
            and view.action not in FORFEITS
        )
        return bool(between and self.table.round_end(view))

    def round_ends(self) -> list[View[Any]]:
        session = self.session
        views = (session.view(self.viewer, at) for at in range(session.first, self.shown + 1))
        acted = (view for view in views if view.actor not in (None, CHANCE))
        return [
            view for view in acted if view.action not in FORFEITS and self.table.round_end(view)
        ]

    async def _read_round(self, view: View[Any]) -> None:
        if round_end := self.table.round_end(view):
            self.rounds.note(view, read=False)
            self.session.reading_round(True)
            go_on = button("next-round", t("common.next_round"), sheets.close, look="primary")
            sheets.show(*round_end, go_on, name="round")
            await sheets.until_closed()
            self.rounds.note(view, read=True)
            self.session.reading_round(False)

    async def _step(self, fresh: bool) -> None:
        self.moving = True
        self.gestures.abandon()
        before, after = self.table.view, self.session.view(self.viewer, self.shown + 1)
        self.shown += 1
        if after.action in FORFEITS and after.actor is not None:
            name = own_name(self.session.players, after.actor, self.session.left)
            words = t(f"common.step.{after.action}", name=name)
            (sheets.announce if after.result else sheets.toast)(words)
        else:
            if words := self.table.describe(before, after):
                sheets.announce(words)
            await self.table.animate(before, after)
        self.table.show(after)
        if self.shown < self.session.last:
            self.refresh()
        if fresh and self._stops_at(after):
            await self._end_round(after)

    async def _end_round(self, view: View[Any]) -> None:
        self.rounds.note(view, read=False)
        self.refresh()
        self.stage.hurried = False
        await self.stage.pause(500)
        await sheets.until_closed()
        await self._read_round(view)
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
            self.notes.set(PASSED_ON, self.shown)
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
        self.notes.set(PASSED_ON, None)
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
