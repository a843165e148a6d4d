"""The canvas and its clock. A frame is drawn only when something asked for one."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy

from ...render.canvas import Context, sharp_context
from ..platform import device, dom, page, tasks

LONGEST_FRAME = 0.1  # s; after a stall, motion goes on from where it was
SMALLEST = 50  # px
TYPEFACE = ("700 16px Baloo", "A1ع")
_waiting: list[Callable[[float], None]] = []


def _on_frame(now_ms: float) -> None:
    due = _waiting[:]
    _waiting.clear()
    for callback in due:
        tasks.guarded(callback, now_ms / 1000)


_FRAME, _ask_frame = create_proxy(_on_frame), dom.glue.askFrame


def _at_next_frame(callback: Callable[[float], None]) -> None:
    if not _waiting:
        _ask_frame(_FRAME)
    _waiting.append(callback)


class Stage:
    def __init__(
        self,
        canvas: Any,
        draw: Callable[[Context], None],
        hurried: Callable[[], bool],
        compose: Callable[[], bool] = lambda: True,
    ) -> None:
        """`compose` comes before `draw`, which is skipped if it returns False."""
        self.canvas = canvas
        dom.glue.claimTouches(canvas)
        self.width = self.height = 0.0
        self._hurried = hurried
        self._draw, self._compose = draw, compose
        self._ctx: Context = None
        self._asked = False
        self._time: float | None = None
        self._motions: dict[asyncio.Future[None], Callable[[float], bool]] = {}
        self._left = False

    @property
    def hurried(self) -> bool:
        """Whether a tap has asked to skip what is left of the animations."""
        return self._hurried()

    def measure(self) -> None:
        """Fit the canvas to its place."""
        self.width, self.height = self._place()
        self._ctx = sharp_context(self.canvas, self.width, self.height)

    @property
    def fits(self) -> bool:
        return self._place() == (self.width, self.height)

    def _place(self) -> tuple[float, float]:
        return max(self.canvas.clientWidth, SMALLEST), max(self.canvas.clientHeight, SMALLEST)

    async def watch(self, lay_out: Callable[[], None]) -> None:
        """Call `lay_out` whenever the canvas's place changes size, until cancelled."""

        def resized(*_: object) -> None:
            if self.canvas.isConnected and not self.fits:
                tasks.guarded(lay_out)

        callback = create_proxy(resized)
        observer = window.ResizeObserver.new(callback)
        observer.observe(self.canvas)
        try:
            # Sprites that were painted before the typeface came hold the wrong letters.
            if not window.document.fonts.check(*TYPEFACE):
                with suppress(JsException):
                    await window.document.fonts.load(*TYPEFACE)
                lay_out()
            await asyncio.Event().wait()
        finally:
            observer.disconnect()
            callback.destroy()
            # The next table may get the same canvas, and must not be painted over.
            self._left = True

    def redraw(self) -> None:
        if not self._asked:
            self._asked = True
            _at_next_frame(self._frame)

    def paint(self) -> None:
        if self.canvas.isConnected and not self._left and self._compose():
            self._ctx.clearRect(0, 0, self.width, self.height)
            self._draw(self._ctx)

    async def frames(self, step: Callable[[float], bool]) -> None:
        """Call `step(seconds since the last frame)` before each frame, until it returns False."""
        done = asyncio.get_event_loop().create_future()
        self._motions[done] = step
        self.redraw()
        try:
            await done
        finally:
            del self._motions[done]

    async def animate(self, ms: float, step: Callable[[float], None]) -> None:
        """Call `step` with an eased share from 0 to 1, at the player's pace."""
        length, passed = ms / 1000 * device.settings.pace, 0.0

        def advance(seconds: float) -> bool:
            nonlocal passed
            passed += seconds
            share = 1.0 if self.hurried else min(1.0, passed / length)
            step(share * share * (3 - 2 * share))
            return share < 1

        step(0)
        if self.hurried or self.still or window.document.hidden:
            step(1)
            self.redraw()
        else:
            await self.frames(advance)

    async def pause(self, ms: float) -> None:
        """Leave something standing long enough to be seen."""
        self.redraw()
        for _ in range(int(ms * device.settings.pace / 50)):
            if not self.hurried:
                await asyncio.sleep(0.05)

    @property
    def still(self) -> bool:
        """Whether the player asked for reduced motion."""
        return page.matches_media("(prefers-reduced-motion: reduce)")

    def _frame(self, now: float) -> None:
        self._asked = False
        seconds = 1 / 60 if self._time is None else min(now - self._time, LONGEST_FRAME)
        moving = False
        for done, step in list(self._motions.items()):
            if done.done():
                continue
            if step(seconds):
                moving = True
            else:
                done.set_result(None)
        self._time = now if moving else None
        self.paint()
        if moving:
            self.redraw()
