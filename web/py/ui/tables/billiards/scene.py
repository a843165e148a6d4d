"""What is drawn where: the table on a backdrop, what stands still on the canvas, the rest over it.

Each frame is one call of `aiming`, `moving` or `resting`, and then `end_frame`.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from ....engines.billiards.state import Call, Seen, SeenCall
from ....engines.billiards.table import BALLS
from ....render.billiards.controls import RIDGE, Controls
from ....render.billiards.guide import Guide
from ....render.billiards.layout import RAIL, Layout
from ....render.billiards.overlay import Film, Overlay, Pane, Piece, add, freeze
from ....render.billiards.painter import Painter
from ....render.billiards.table import paint_table
from ....render.canvas import Context
from ...play.stage import Stage
from . import words
from .animation import Glide, ShotAnimation
from .better_shot import BetterShot
from .cloth import Cloth, tags_for
from .gestures import WHEEL_STEP, Gesture
from .stroke import Stroke, pull_for

BREATH = 0.01  # s


def _surround(canvas: Any) -> tuple[Any, Any]:
    """The backdrop and the overlay's element. An earlier table's are used again."""
    find = canvas.parentElement.querySelector
    if not find(".backdrop"):
        canvas.insertAdjacentHTML("beforebegin", '<canvas class="backdrop" aria-hidden="true">')
        canvas.insertAdjacentHTML("afterend", '<div class="overlay" aria-hidden="true">')
    return find(".backdrop"), find(".overlay")


class Scene:
    def __init__(self, stage: Stage, layout: Layout, guide: str, close_up: bool) -> None:
        self._backdrop, above = _surround(stage.canvas)
        self._stage, self._size = stage, (stage.width, stage.height)
        self._layout, self._controls = layout, Controls(layout)
        self._painter = painter = Painter(layout.bed, layout.cue_room)
        self._overlay = top = Overlay(above)
        lines = Guide(top, above, layout.bed, painter.pen)
        self._copy = Piece(add(above, "still", tag="canvas"))
        self._power, self._spin = Pane(top), Pane(top)
        self._wheel = Film(top, layout.wheel, RIDGE, self._controls.wheel)
        self._cloth = Cloth(layout, painter, top, lines, guide, close_up)
        self._veil = Piece(veil := add(above, "veil", layout.bed.box(RAIL)))
        veil.style.borderRadius = f"{RAIL * layout.bed.scale}px"
        self._enlarged, self._ribbon = Pane(top), Pane(top)
        # What the canvas shows, what it is to show, and how that is drawn.
        self._drawn: object = None
        self._still: object = None
        self._draw: Callable[[Context], None] = lambda _: None

    def paint_backdrop(self, controls: bool) -> None:
        def paint(ctx: Context) -> None:
            paint_table(ctx, self._layout.bed)
            if controls:
                self._controls.idle(ctx)
                self._cloth.idle(ctx)

        freeze(self._backdrop, *self._size, paint)

    async def paint_ahead(self) -> None:
        """What aiming will need, a little at a time while the player looks at the table."""
        for _ in self._cloth.paint_ahead():
            await asyncio.sleep(BREATH)
            if not self._copy.element.isConnected:  # the table was laid out again
                return

    def aiming(
        self, stroke: Stroke, gesture: Gesture | None, by_keyboard: bool, setting_spin: bool
    ) -> None:
        layout, controls, spin = self._layout, self._controls, (stroke.side, stroke.top)
        pull, mark = (gesture.pull, gesture.mark) if gesture else (0.0, pull_for(stroke.power))
        # The bar marks the power that a hint or the keyboard has set.
        bar = (pull, mark if stroke.hinted or by_keyboard else None, stroke.hinted)
        self._power.show(layout.power, bar, lambda ctx: controls.power(ctx, *bar))
        self._wheel.show(round(-stroke.angle / WHEEL_STEP))
        self._spin.show(layout.spin, spin, lambda ctx: controls.spin(ctx, *spin))
        still = self._cloth.compose(stroke, gesture)
        self._stand(still, partial(still.draw, self._painter))
        if self._cloth.behind:
            self._stage.redraw()
        if setting_spin:
            self._overlay.put(self._veil)
            self._enlarged.show(
                controls.enlarged_room(),
                spin,
                lambda ctx: controls.enlarged(ctx, *spin, words.spins(*spin)),
            )

    def moving(self, motion: ShotAnimation | Glide, call: SeenCall | None, ribbon: str) -> None:
        painter = self._painter
        motion.place(self._cloth.balls, self._cloth.cue)
        if call:
            self._cloth.show_pocket(Call(**call))
        if ribbon:
            room = painter.ribbon_box().inset(-2)
            self._ribbon.show(room, ribbon, lambda ctx: painter.ribbon(ctx, ribbon))

    def resting(self, seen: Seen, better: BetterShot | None, watched: bool) -> None:
        """For one who only watches, every ball that needs a tag has one."""
        painter = self._painter

        def draw(ctx: Context) -> None:
            if seen["call"] and not better:
                painter.called(ctx, **seen["call"])
            painter.lying(ctx, seen["balls"])
            if better:
                better.draw(ctx, painter)
            if watched:
                for ball, at in tags_for(painter, seen["balls"], range(BALLS)).items():
                    painter.tag(ctx, ball, painter.bed.point(*at))

        self._stand((seen, better, watched), draw)

    def _stand(self, still: object, draw: Callable[[Context], None]) -> None:
        self._still, self._draw = still, draw
        self._overlay.put(self._copy)

    def end_frame(self) -> bool:
        """Whether the canvas must be drawn again."""
        self._overlay.end_frame()
        return self._drawn != self._still

    def draw(self, ctx: Context) -> None:
        self._drawn = self._still
        self._draw(ctx)

        def paint(copy: Context) -> None:
            copy.resetTransform()
            copy.drawImage(ctx.canvas, 0, 0)

        freeze(self._copy.element, *self._size, paint)
