"""The canvas and its clock. A frame is drawn only when something asked for one."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy

from ...render.canvas import Context, coarse_context, density, sharp_context
from ...render.resolution import AdaptiveResolution
from ..platform import device, dom, page, tasks

LONGEST_FRAME = 0.1  # s; after a stall, motion goes on from where it was
REST = 0.15  # s without a frame, after which a coarse picture is drawn sharp
DRAG = 3  # frames in a streak
SMALLEST = 50  # px
TYPEFACE = ("700 16px Baloo", "A1ع")
_waiting: list[Callable[[float], None]] = []


def _on_frame(now_ms: float) -> None:
    due = _waiting[:]
    _waiting.clear()
    for callback in due:
        tasks.guarded(callback, now_ms / 1000)


_FRAME = create_proxy(_on_frame)


def _at_next_frame(callback: Callable[[float], None]) -> None:
    if not _waiting:
        window.requestAnimationFrame(_FRAME)
    _waiting.append(callback)


class Stage:
    def __init__(
        self,
        canvas: Any,
        draw: Callable[[Context], None],
        hurried: Callable[[], bool],
        coarsens: bool = False,
    ) -> None:
        self.canvas = canvas
        dom.glue.claimTouches(canvas)
        self.width = self.height = 0.0
        self._hurried = hurried
        self._draw = draw
        self._ctx: Context = None
        self._asked = False
        self._time: float | None = None
        self._motions: dict[asyncio.Future[None], Callable[[float], bool]] = {}
        self._resolution = AdaptiveResolution() if coarsens and density() > 1 else None
        self._coarse = False  # as the canvas is sized now
        self._drawn_at = -REST
        self._streak = 0  # frames close on one another, as a drag asks for them

    @property
    def hurried(self) -> bool:
        """Whether a tap has asked to skip what is left of the animations."""
        return self._hurried()

    def measure(self) -> None:
        """Fit the canvas to its place."""
        self.width, self.height = self._place()
        self._size(coarse=False)

    def _size(self, coarse: bool) -> None:
        context = coarse_context if coarse else sharp_context
        self._coarse, self._ctx = coarse, context(self.canvas, self.width, self.height)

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
            self._resolution, self._coarse = None, False

    def redraw(self) -> None:
        if not self._asked:
            self._asked = True
            _at_next_frame(self._frame)

    def paint(self) -> None:
        if self.canvas.isConnected:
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
        if self._resolution:
            self._pace(self._resolution, now, moving)
        self.paint()
        if moving:
            self.redraw()

    def _pace(self, resolution: AdaptiveResolution, now: float, moving: bool) -> None:
        """Choose this frame's resolution. The next tick says how long it took."""
        # The last frame of a motion is the table at rest.
        follows = now - self._drawn_at < REST and not self._motions
        self._streak = self._streak + 1 if follows else 0
        self._drawn_at = now
        running = moving or self._streak >= DRAG
        coarse = running and resolution.coarse
        if coarse != self._coarse:
            self._size(coarse)
        if running:
            _at_next_frame(lambda later: resolution.note(min(later - now, LONGEST_FRAME)))
        if coarse:
            _at_next_frame(partial(self._sharpen, now))

    def _sharpen(self, drawn_at: float, now: float) -> None:
        """Draw a coarse frame again, sharp, once no other has followed it."""
        if not self._coarse or self._asked or self._drawn_at != drawn_at:
            return
        if now - drawn_at < REST:
            _at_next_frame(partial(self._sharpen, drawn_at))
        else:
            self._size(coarse=False)
            self.paint()
