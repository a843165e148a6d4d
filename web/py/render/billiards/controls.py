"""Beside the table: the power bar, the wheel for fine aim, and the cue ball that sets the spin."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from ...engines.billiards.shot import MAX_SPIN
from .. import reading
from ..canvas import (
    Box,
    Context,
    Sprites,
    arrow,
    disc,
    fill_box,
    gradient,
    line,
    ring,
    stroke_box,
    write,
)
from ..materials import BRASS, GOLD, HINT, INK, IVORY, RED, path
from .balls import enlarged_cue
from .layout import Layout
from .painter import paint_cue

SLOT = "#1d110a"
CAPTION = 17  # px
RIDGE = 12  # px between two ridges of the wheel
TIP_REACH = 0.78  # of the enlarged ball's radius, at full spin


class Controls:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._sprites = Sprites()

    def _put(
        self, ctx: Context, key: Hashable, box: Box, paint: Callable[[Context, Box], None]
    ) -> None:
        own = Box(0, 0, box.width, box.height)
        self._sprites.get(key, *box[2:], lambda ctx: paint(ctx, own)).put(ctx, *box.centre)

    def idle(self, ctx: Context) -> None:
        """The controls drawn faintly, for when nobody on this device is aiming."""
        ctx.globalAlpha = 0.3
        self.power(ctx, 0, None, False)
        self.wheel(ctx, 0)
        self.spin(ctx, 0, 0)
        ctx.globalAlpha = 1

    def power(self, ctx: Context, pull: float, mark: float | None, hinted: bool) -> None:
        """`pull` and `mark` are shares of the bar's travel."""
        box, travel = self._layout.power, self._layout.travel
        x, top = box.centre[0], box.y + box.width / 2
        self._put(ctx, "bar", box, _paint_bar)
        if pull:
            shown = box.width / 2 + pull * travel
            own = Box(0, 0, box.width, box.height)
            heat = self._sprites.get("heat", *box[2:], partial(_paint_heat, box=own))
            cut = heat.canvas.height * shown / box.height
            ctx.drawImage(heat.canvas, 0, 0, heat.canvas.width, cut, *box[:3], shown)
        if mark is not None:
            y, reach = top + mark * travel, box.width * 0.42
            line(ctx, (x - reach, y), (x + reach, y), HINT if hinted else IVORY, 4)
        self._put(
            ctx, "knob", Box.around(x, top + pull * travel, box.width, box.width), _paint_knob
        )

    def wheel(self, ctx: Context, phase: int) -> None:
        """Rolled by so many pixels, up to `RIDGE`."""
        self._put(ctx, "wheel", self._layout.wheel, _paint_drum)
        ctx.strokeStyle, ctx.lineWidth = "#3a2710bb", 2
        ctx.stroke(_ridges(self._layout.wheel, phase))

    def spin(self, ctx: Context, side: int, top: int) -> None:
        box = self._layout.spin
        self._put(ctx, "spin", box, _paint_small_ball)
        _tip(ctx, box.inset(box.width * 0.14), side, top, 0.22)

    def enlarged_room(self) -> Box:
        """For the enlarged ball and its captions."""
        box, size = self._layout.enlarged, reading.current().text(CAPTION)
        return Box.around(*box.centre, max(box.width, 16 * size), box.height + 4 * size)

    def enlarged(self, ctx: Context, side: int, top: int, captions: Sequence[str]) -> None:
        box, bed = self._layout.enlarged, self._layout.bed
        self._put(ctx, "enlarged", box, _paint_large_ball)
        _tip(ctx, box, side, top, 0.14)
        # One above the ball and one below: together they are wider than a narrow table.
        size = reading.current().text(CAPTION)
        for caption, y in zip(captions, (box.y + box.height + size * 0.8, box.y - size * 0.8)):
            write(ctx, caption, bed.x, y, size, IVORY)


def _tip(ctx: Context, ball: Box, side: int, top: int, size: float) -> None:
    (x, y), step = ball.centre, ball.width / 2 * TIP_REACH / MAX_SPIN
    disc(ctx, x + side * step, y - top * step, ball.width / 2 * size, RED)


def _slot(box: Box) -> Box:
    return box.inset(min(box.width, box.height) * 0.17)


def _paint_bar(ctx: Context, box: Box) -> None:
    slot = _slot(box)
    fill_box(ctx, slot, slot.width / 2, SLOT)
    stroke_box(ctx, slot, slot.width / 2, BRASS, 1.5)
    ctx.translate(box.width / 2, box.width)
    ctx.rotate(math.pi / 2)
    paint_cue(ctx, box.height - box.width * 1.4, slot.width * 0.17)


def _paint_heat(ctx: Context, box: Box) -> None:
    slot = _slot(box).inset(2)
    heat = gradient(ctx, (0, 0), (0, box.height), "#f7e48a", "#f5a623", "#d9301f")
    fill_box(ctx, slot, slot.width / 2, heat)


def _paint_knob(ctx: Context, box: Box) -> None:
    (x, y), radius = box.centre, box.width * 0.41
    disc(ctx, x, y, radius, gradient(ctx, (x, 0), (x, box.height), "#ffeab0", GOLD, "#a87726"))
    ring(ctx, x, y, radius, SLOT, 1.2)
    arrow(ctx, (x, y - radius * 0.5), (x, y + radius * 0.6), INK, radius * 0.27)


def _paint_drum(ctx: Context, box: Box) -> None:
    slot = _slot(box)
    fill_box(ctx, slot, 9, SLOT)
    stroke_box(ctx, slot, 9, BRASS, 1.5)
    end = (0, box.height) if box.height > box.width else (box.width, 0)
    shades = ("#1d110a", "#b88b3c", "#ffeab0", "#b88b3c", "#1d110a")
    fill_box(ctx, slot.inset(3), 6, gradient(ctx, (0, 0), end, *shades))


def _ridges(box: Box, phase: int) -> Any:
    """The wheel's ridges, closer together toward its ends so that it looks round."""
    drum = _slot(box).inset(5)
    (x, y), radius = drum.centre, max(drum.width, drum.height) / 2
    angles = ((n * RIDGE + phase) / radius for n in range(-20, 20))
    offsets = [radius * math.sin(angle) for angle in angles if abs(angle) < 1.35]
    if drum.height > drum.width:
        return path("".join(f"M{drum.x:.1f} {y + by:.1f}h{drum.width:.1f}" for by in offsets))
    return path("".join(f"M{x + by:.1f} {drum.y:.1f}v{drum.height:.1f}" for by in offsets))


def _paint_small_ball(ctx: Context, box: Box) -> None:
    disc(ctx, *box.centre, box.width * 0.43, SLOT)
    ring(ctx, *box.centre, box.width * 0.43, BRASS, 1.5)
    enlarged_cue(ctx, *box.centre, box.width * 0.36)


def _paint_large_ball(ctx: Context, box: Box) -> None:
    (x, y), radius = box.centre, box.width / 2
    enlarged_cue(ctx, x, y, radius - 1)
    reach = radius * TIP_REACH
    for size in (reach, reach / 2):
        ring(ctx, x, y, size, "#241a1226")
    line(ctx, (x - reach, y), (x + reach, y), "#241a1226")
    line(ctx, (x, y - reach), (x, y + reach), "#241a1226")
