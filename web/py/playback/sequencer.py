"""Shows a source's steps one by one, decides whose view is up, and passes input back."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from ..engines.core import IllegalAction, View
from ..engines.core.registry import variants
from ..match.match import RESIGN
from ..storage.notes import MatchNotes, RoundNote
from .display import Display
from .lookback import is_latest_round, is_play, recap_start, unanswered_round
from .source import MatchSource
from .state import Phase, State

PASSED_ON = "passed_on"  # a note: the step after which the device was handed over
BEFORE_FORCED, BEFORE_SHEET, BEFORE_COVER = 500, 500, 350  # ms


class _Begun(NamedTuple):
    action: str
    showing: Callable[[], Awaitable[None]]
    made_on: View[Any]


class Sequencer:
    """The only writer of `state` and `view`."""

    _display: Display

    def __init__(self, source: MatchSource, notes: MatchNotes) -> None:
        self.source = source
        self.state = State(Phase.OPENING, source.last, source.epoch, self._lone_viewer())
        self.view = source.view(self.state.viewer, self.state.step)
        self.rules = variants(source.game)[self.view.options["variant"]]
        self._notes, self._rounds = notes, RoundNote(notes)
        self._woken = asyncio.Event()
        self._begun: _Begun | None = None

    # Questions.

    @property
    def behind(self) -> bool:
        return (self.state.step, self.state.epoch) != (self.source.last, self.source.epoch)

    @property
    def active(self) -> bool:
        """Whether the seat whose view is shown may act now."""
        return self.state.takes_input and self._viewers_turn

    @property
    def can_undo(self) -> bool:
        seat = self._undoer
        at_rest = not (self.state.moving or self.behind)
        return at_rest and seat is not None and self.source.can_undo(seat)

    def round_ends(self, ends_round: Callable[[View[Any]], bool]) -> list[View[Any]]:
        steps = range(self.source.first, min(self.state.step, self.source.last) + 1)
        views = (self.source.view(self.state.viewer, at) for at in steps)
        return [view for view in views if is_play(view) and ends_round(view)]

    @property
    def _viewers_turn(self) -> bool:
        view, source = self.view, self.source
        if source.busy or source.over(view) or view.seat not in source.here:
            return False
        return source.takes_outcomes if view.chance else view.seat == view.turn

    @property
    def _passes_device(self) -> bool:
        return self.rules.hidden and len(self.source.here) > 1

    @property
    def _undoer(self) -> int | None:
        if not self.rules.hidden:
            return next(iter(self.source.here), None)
        if self.state.phase is not Phase.COVERED:
            return self.state.viewer
        # Who just passed the device on may still take a slip back.
        passed_on = self._notes.get(PASSED_ON) == self.state.step
        return self.view.actor if passed_on and self.view.actor in self.source.here else None

    # Input. A move counts only if it was made on the newest step.

    def play(self, action: str, seat: int | None = None) -> bool:
        """False if it was refused, or came too late."""
        actor = self.state.viewer if seat is None else seat
        any_time = action in (RESIGN, *self.rules.any_time)
        if actor is None or not (any_time or self._up_to_date):
            return False
        return self._attempt(lambda: self.source.play(action, actor))

    def hand(self, outcome: str) -> None:
        if self._up_to_date:
            self._attempt(lambda: self.source.hand(outcome))

    def perform(self, action: str, showing: Callable[[], Awaitable[None]]) -> None:
        """For a legal action that is slow to work out: save it now, show it, and then play it."""
        if self._up_to_date:
            self.source.begin(action)
            self._begun = _Begun(action, showing, self.view)
            self._enter(Phase.MOVING)
            self._wake()

    def undo(self) -> None:
        if self.can_undo and (seat := self._undoer) is not None:
            self.source.undo(seat)

    def lift(self) -> None:
        if self.state.phase is Phase.COVERED:
            self._enter(Phase.MOVING)
            self._wake()

    def hurry(self) -> None:
        if self.state.phase is Phase.MOVING:
            self.state = self.state._replace(hurried=True)

    @property
    def _up_to_date(self) -> bool:
        """Not `takes_input`: a table may go on with its own gesture as soon as a step is shown."""
        hidden_away = self.state.phase in (Phase.ROUND_SHEET, Phase.COVERED)
        return not (self.behind or hidden_away or self._begun)

    def _attempt(self, act: Callable[[], None]) -> bool:
        try:
            act()
        except IllegalAction as error:
            self._display.refuse(error)
            return False
        return True

    # The loop.

    async def run(self, display: Display, recap: bool) -> None:
        """Until cancelled. `recap` first shows what led to the newest step."""
        self._display, self.source.changed = display, self._wake
        try:
            await self._recall_round()
            if recap and not self._passes_device:
                await self._recap()
            while True:
                self._woken.clear()
                await self._catch_up()
                if not (await self._play_begun() or await self._play_forced()):
                    self._rest()
                    await self._woken.wait()
        finally:
            del self.source.changed

    def _enter(self, phase: Phase, covered_for: int | None = None) -> None:
        hurried = self.state.hurried and phase is Phase.MOVING
        self.state = self.state._replace(phase=phase, covered_for=covered_for, hurried=hurried)

    def _wake(self) -> None:
        if self.state.phase is Phase.RESTING and self.behind:
            self._enter(Phase.MOVING)
        self._display.mark()
        self._woken.set()

    def _rest(self) -> None:
        arrived = self.state.phase is Phase.MOVING
        self._enter(Phase.RESTING)
        self._display.rest(arrived)
        if self.state.phase is Phase.RESTING:  # resting may itself have played a kept tap
            self.source.idle()

    async def _catch_up(self) -> None:
        """Returns once the newest step stands on the table, in the right view."""
        source = self.source
        while True:
            _, step, epoch, viewer, *_ = self.state
            covers = self.rules.hidden and bool(source.here)
            if epoch != source.epoch or not source.first <= step <= source.last:
                self._enter(Phase.MOVING)
                self.state = self.state._replace(epoch=source.epoch)
                self._jump(viewer if viewer in source.here or not covers else None, source.last)
            elif step < source.last:
                await self._step()
                if self._stops_at(self.view):
                    await self._end_round()
            elif (seat := self._next_viewer()) == viewer:
                return
            # Also with one person left: after a resignation, another may be holding the device.
            elif covers:
                await self._hand_over(seat)
            else:
                self._jump(seat, step)

    async def _step(self) -> None:
        self._enter(Phase.MOVING)
        step = self.state.step + 1
        after = self.source.view(self.state.viewer, step)
        await self._display.animate(self.view, after)
        self.state, self.view = self.state._replace(step=step), after
        self._display.show(after)
        if self.behind:
            self._display.refresh()

    def _jump(self, viewer: int | None, step: int) -> None:
        self.state = self.state._replace(viewer=viewer, step=step)
        self.view = self.source.view(viewer, step)
        self._display.jump_to(self.view)

    async def _play_begun(self) -> bool:
        if self._begun is None:
            return False
        action, showing, made_on = self._begun
        if self.view is made_on:  # else another tab has played meanwhile
            await showing()
        self._begun = None
        return self.behind or (self.view is made_on and self.play(action))

    async def _play_forced(self) -> bool:
        action = self._display.forced() if self._viewers_turn and self.source.plays_forced else None
        if action is None:
            return False
        self._enter(Phase.MOVING)
        self._display.refresh()
        await self._display.pause(BEFORE_FORCED)
        return self.behind or self.play(action)

    async def _recap(self) -> None:
        """Show again what has happened since the next viewer last acted."""
        source, seat, end = self.source, self._next_viewer(), self.state.step
        if self.state.epoch != source.epoch:
            return
        self._enter(Phase.MOVING)
        self._jump(seat, recap_start(source, seat, end, self.rules.hidden))
        self._display.refresh()
        while self.state.epoch == source.epoch and self.state.step < min(end, source.last):
            await self._step()

    # Between rounds.

    def _stops_at(self, view: View[Any]) -> bool:
        between = self.source.pauses and is_play(view) and view.chance
        return bool(between) and self._display.ends_round(view)

    async def _end_round(self) -> None:
        self._rounds.note(self.view, read=False)
        self.state = self.state._replace(hurried=False)
        self._display.refresh()
        await self._display.pause(BEFORE_SHEET)
        await self._read_round(self.view)
        if self._passes_device:
            self._hide()  # everyone is looking, and the next hands are about to be dealt

    async def _recall_round(self) -> None:
        """Show a round's sheet that is unread here: after a reload, or on arriving by link."""
        now = self.view
        view = unanswered_round(self.source, self.state.viewer, self._stops_at)
        view = view or self._rounds.unread
        if view and is_latest_round(view, now) and not (now.result or self._rounds.is_read(view)):
            self._rounds.note(view, read=False)
            await self._read_round(view)

    async def _read_round(self, view: View[Any]) -> None:
        self._enter(Phase.ROUND_SHEET)
        self.source.reading_round(True)
        await self._display.read_round(view)
        self._rounds.note(view, read=True)
        self._enter(Phase.MOVING)
        self.source.reading_round(False)

    # Passing the device.

    def _lone_viewer(self) -> int | None:
        here = self.source.here
        return here[0] if len(here) == 1 else self.source.watching

    def _next_viewer(self) -> int | None:
        here, viewer = self.source.here, self.state.viewer
        if len(here) < 2:
            return self._lone_viewer()
        if self.view.turn in here:
            return self.view.turn
        return viewer if viewer in here else None

    async def _hand_over(self, seat: int | None) -> None:
        self._enter(Phase.MOVING)
        if self.state.viewer is not None:
            self._notes.set(PASSED_ON, self.state.step)
            await self._display.pause(BEFORE_COVER)
        self._hide()
        if seat is None or self.behind:
            return
        self._enter(Phase.COVERED, covered_for=seat)
        self._display.refresh()
        while self.state.phase is Phase.COVERED and not self.behind:
            self._woken.clear()
            await self._woken.wait()
        self._notes.set(PASSED_ON, None)
        self._enter(Phase.MOVING)
        if not self.behind:
            await self._recap()

    def _hide(self) -> None:
        if self.state.viewer is not None:
            self._display.conceal()
        # The step may have been taken back meanwhile; the loop then jumps to the newest.
        self._jump(None, min(self.state.step, self.source.last))
