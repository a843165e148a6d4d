"""The table screen at work: its loop, its commands, and the `Desk` that a table talks to."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack

from pyscript import document

from ...engines.core import IllegalAction, Value
from ...engines.core.registry import part
from ...locales import t
from .. import device, dom, router, sheets, sound, wake_lock
from ..thinker import thinker
from . import chrome, match_menu
from .gestures import EVENTS, Gestures
from .sequencer import Sequencer
from .session import Ending, Session
from .stage import Stage

HINT_LEVEL = 5


async def play(session: Session, recap: bool = False) -> None:
    """Run the table screen until the player leaves. `recap` first shows what led here."""
    router.page(chrome.frame(session.game))
    await Director(session).run(recap)


class Director(Sequencer):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.face_to_face = self.notes.get("face_to_face") is True
        self._flipped = self.notes.get("flipped") is True
        self._hint_goes_on = False
        self.advised = ""  # the session's advice, in the table's words
        self._hinted = ""  # the last hint's toast
        self.ending: Ending | None = None
        self.hinting: asyncio.Task[None] | None = None
        self._performance: tuple[str, Callable[[], Awaitable[None]]] | None = None
        self._drawn_side = self.side
        view = session.view(self.viewer, self.shown)
        self.table = part("ui.tables", session.game).TABLE(self, view)
        self.stage = Stage(dom.element("table"), self.table.draw, self.table.coarsens)
        self.gestures = Gestures(self.stage, self.table, lambda: self.moving)

    # The loop.

    async def run(self, recap: bool) -> None:
        with ExitStack() as cleanup:
            for kind in EVENTS:
                cleanup.enter_context(dom.listening(kind, self.gestures.hear))
            self.session.changed = self._changed
            cleanup.callback(delattr, self.session, "changed")
            cleanup.callback(lambda: self.hinting and self.hinting.cancel())
            self.lay_out()
            device.ask_to_persist()
            await dom.together(
                self._direct(recap),
                self.session.run(),
                self._tick(),
                self.stage.watch(self.lay_out),
                wake_lock.stay_awake(),
            )

    def _changed(self) -> None:
        # From now until it has caught up, the table shows a view that takes no input.
        self.moving = self.moving or self.behind
        chrome.mark_state(self)
        self.woken.set()

    async def _direct(self, recap: bool) -> None:
        await self.recall_round()
        if recap and not self.passes_device:
            await self.recap()
        while True:
            self.woken.clear()
            await self.catch_up()
            if not (await self._play_performed() or await self._play_forced()):
                self._rest()
                await self.woken.wait()

    async def _play_performed(self) -> bool:
        if self._performance is None:
            return False
        (action, showing), self._performance = self._performance, None
        self.refresh()
        await showing()
        return self.behind or self.play(action)

    async def _play_forced(self) -> bool:
        self.moving, was_moving = False, self.moving
        action = self.table.forced() if self.active else None
        self.moving = was_moving or action is not None
        if action is None:
            return False
        self.refresh()
        await self.stage.pause(500)
        return self.behind or self.play(action)

    def _rest(self) -> None:
        arrived, self.moving, self.stage.hurried = self.moving, False, False
        view = self.table.view
        advice = self.session.advice()
        self.advised = self.table.suggest(advice) if advice else ""
        was_over, self.ending = self.ending, self.session.ending(view)
        self.refresh()
        if arrived:
            sheets.announce(chrome.status(self))
        if self.ending and arrived and not was_over:
            sound.play("win" if self.session.won(view) else "knock")
        if not was_over or document.querySelector('[data-sheet="result"]'):
            self.show_result()
        self.session.idle()
        self.gestures.settle()
        goes_on, self._hint_goes_on = self._hint_goes_on, False
        if goes_on and self.active:
            self.hint()

    async def _tick(self) -> None:
        while self.session.clocks():
            chrome.draw_clocks(self)
            await asyncio.sleep(0.2)

    @property
    def state(self) -> str:
        if self.covered_for is not None:
            return "covered"
        if self.moving or self.session.busy:
            return "moving"
        return "over" if self.ending else "acting" if self.active else "waiting"

    # The bar's and the menu's commands.

    def lay_out(self) -> None:
        self._drawn_side = self.bottom
        # The canvas gets the room that is left, so drawing what is around it may resize it.
        for _ in range(2):
            self.stage.measure()
            self.table.layout(self.stage.width, self.stage.height)
            chrome.draw(self)
            if self.stage.fits:
                break
        self.stage.paint()

    def face_side(self) -> None:
        if self._drawn_side != self.bottom:
            self.lay_out()

    def lift(self) -> None:
        self.covered_for, self.moving = None, True
        self._changed()

    def flip(self) -> None:
        self._flipped = not self._flipped
        self.notes.set("flipped", self._flipped)
        self.lay_out()

    def face(self, to_face: bool) -> None:
        self.face_to_face = to_face
        self.notes.set("face_to_face", to_face)
        self.lay_out()

    def tap(self, key: str) -> None:
        if not self.moving:
            self.table.tap(key)

    def show_result(self) -> None:
        if self.ending:
            match_menu.show_result(self, self.ending)

    def hint(self) -> None:
        self.hinting = self.hinting or dom.spawn(self._fetch_hint())
        self.refresh()

    async def _fetch_hint(self) -> None:
        view = self.table.view
        try:
            action = await thinker.choose(view, HINT_LEVEL, "hint")
            if self.table.view is view and self.active:
                self._hinted = self.table.suggest(action)
                sheets.toast(self._hinted)
                # A table may take a step toward its hint, such as placing the cue ball.
                self._hint_goes_on = self.behind
        except device.DownloadError:
            self.refuse(t("common.fault.download_help"))
        finally:
            self.hinting = None
        self.refresh()

    # The desk.

    @property
    def active(self) -> bool:
        view = self.table.view
        waiting = self.moving or self.session.busy or self.session.ending(view)
        if waiting or view.seat not in self.here:
            return False
        return view.seat == view.turn or bool(view.chance)

    @property
    def bottom(self) -> int:
        return (self.side + self._flipped) % self.table.view.seats

    @property
    def can_undo(self) -> bool:
        seat = self._undoer
        return not self.moving and seat is not None and self.session.can_undo(seat)

    @property
    def _undoer(self) -> int | None:
        if not self.hidden:
            return next(iter(self.here), None)
        return self.last_holder if self.viewer is None else self.viewer

    def preference(self, name: str) -> Value:
        return device.settings.get(f"{self.session.game}.{name}", self.table.preferences[name])

    def knows(self, action: str) -> bool:
        return self.session.knows(action)

    def play(self, action: str, seat: int | None = None) -> bool:
        actor = self.viewer if seat is None else seat
        return actor is not None and self._attempt(lambda: self.session.play(action, actor))

    def hand(self, outcome: str) -> None:
        self._attempt(lambda: self.session.hand(outcome))

    def _attempt(self, act: Callable[[], None]) -> bool:
        try:
            act()
        except IllegalAction as error:
            self.refuse(self.table.refusal(error))
            return False
        return True

    def perform(self, action: str, showing: Callable[[], Awaitable[None]]) -> None:
        self.session.begin(action)
        self._performance, self.moving = (action, showing), True
        # Only the canvas for now, so that its first frame does not wait for the page's layout.
        self.stage.redraw()
        self._changed()

    def undo(self) -> None:
        if self.can_undo and (seat := self._undoer) is not None:
            self.session.undo(seat)

    def refuse(self, why: str) -> None:
        sound.play("refuse", 0.6)
        sheets.toast(why)

    def drop_advice(self) -> None:
        sheets.withdraw(self._hinted)
        self._hinted = ""
        if self.advised:
            self.advised = ""
            self.refresh()

    def refresh(self) -> None:
        chrome.draw(self)
        self.stage.redraw()
