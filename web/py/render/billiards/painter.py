"""The cue, and what is drawn on the cloth to aim by."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from ...engines.billiards.aim import Aim
from ...engines.billiards.angles import RADIAN
from ...engines.billiards.simulation import BALL
from ...engines.billiards.table import CUSHION_DEPTH, HEAD_STRING, RADIUS, WIDTH
from ..canvas import (
    Box,
    Context,
    Point,
    Sprite,
    Sprites,
    arrow,
    fill_box,
    gradient,
    line,
    ring,
    stroke_box,
    write,
)
from ..materials import BRASS, GOLD, INK, IVORY, path, star
from .balls import Balls
from .layout import Bed
from .table import hole

WRONG = "#ff6a5c"
CUE_LENGTH = 31  # in ball radii
# From the tip: where each part of the cue ends, and its colour.
CUE_PARTS = (
    (0.012, "#4a86c5"),
    (0.04, IVORY),
    (0.55, "#e8c88e"),
    (0.565, BRASS),
    (0.74, "#5a2f16"),
    (0.75, BRASS),
    (0.92, "#0f5c58"),
    (0.93, BRASS),
    (1.0, "#1d110a"),
)


def paint_cue(ctx: Context, length: float, butt: float) -> None:
    """From its tip at the origin along X. `butt` is half its greatest thickness."""
    outline = path(f"M0 {-butt * 0.42}L{length} {-butt}v{2 * butt}L0 {butt * 0.42}z")
    ctx.save()
    ctx.shadowColor, ctx.shadowBlur = "#000a", butt * 1.6
    ctx.fill(outline)
    ctx.shadowColor = "transparent"
    ctx.clip(outline)
    for end, colour in reversed(CUE_PARTS):
        fill_box(ctx, Box(0, -butt, length * end, 2 * butt), 0, colour)
    for share in (0.61, 0.655, 0.7):
        star(ctx, length * share, 0, butt * 0.62, IVORY)
    roundness = gradient(ctx, (0, -butt), (0, butt), "#0006", "#fff4", "#0000", "#0007")
    fill_box(ctx, Box(0, -butt, length, 2 * butt), 0, roundness)
    ctx.restore()


class Painter:
    def __init__(self, bed: Bed) -> None:
        self.bed = bed
        self.balls = Balls(bed.radius)
        self._sprites = Sprites()
        self._pen = max(1.3, bed.radius * 0.15)
        length, butt = CUE_LENGTH * bed.radius, bed.radius * 0.58

        def paint(ctx: Context) -> None:
            ctx.translate(butt, 2 * butt)
            paint_cue(ctx, length, butt)

        self._cue = Sprite(length + 2 * butt, 4 * butt, paint)

    def lying(self, ctx: Context, balls: Sequence[Sequence[float] | None]) -> None:
        point = self.bed.point
        self.balls.rest(ctx, [(n, point(spot[0], spot[1])) for n, spot in enumerate(balls) if spot])

    def cue(self, ctx: Context, ball: Point, angle: float, gap: float, alpha: float = 1) -> None:
        """Pointing along `angle`, its tip so many radii short of a ball at this spot."""
        x, y = self.bed.point(*ball)
        across, down = self.bed.turned(-math.cos(angle / RADIAN), -math.sin(angle / RADIAN))
        away = (1 + gap + CUE_LENGTH / 2) * self.bed.radius
        ctx.globalAlpha = alpha
        self._cue.put(ctx, x + across * away, y + down * away, 1, math.atan2(down, across))
        ctx.globalAlpha = 1

    def guide(self, ctx: Context, ball: Point, aim: Aim, colour: str = IVORY) -> None:
        bed, radius, pen = self.bed, self.bed.radius, self._pen
        (x, y), ghost = bed.point(*ball), bed.point(*aim.ghost)
        length = math.dist((x, y), ghost)
        if length > 2 * radius:
            across, down = (ghost[0] - x) * radius / length, (ghost[1] - y) * radius / length
            line(ctx, (x + across, y + down), (ghost[0] - across, ghost[1] - down), colour, pen)
        if not aim.legal:
            return
        ring(ctx, *ghost, radius - pen / 2, colour, pen)
        if aim.kind == BALL:
            self._onward(ctx, ghost, aim.ball_onward, 3, colour)
        self._onward(ctx, ghost, aim.cue_rolling, 1, colour + "99")

    def _onward(self, ctx: Context, ghost: Point, speed: Point, gap: float, colour: str) -> None:
        """A line that is longer for a faster ball, from `gap` radii off the ghost's middle."""
        share = math.hypot(*speed)
        if share < 0.03:
            return
        (x, y), bed, end = ghost, self.bed, gap + 1 + 6 * share
        across, down = bed.turned(speed[0] * bed.radius / share, speed[1] * bed.radius / share)
        cloth = bed.box(CUSHION_DEPTH / 2)
        for off, step, side in ((x - bed.x, across, cloth.width), (y - bed.y, down, cloth.height)):
            if step:
                end = min(end, (math.copysign(side / 2, step) - off) / step)
        if end > gap:
            start = (x + across * gap, y + down * gap)
            line(ctx, start, (x + across * end, y + down * end), colour, self._pen)

    def forbid(self, ctx: Context, spot: Point) -> None:
        """Mark a forbidden spot with a crossed ring, so that colour is not the only sign."""
        (x, y), reach = self.bed.point(*spot), self.bed.radius * 0.68
        ring(ctx, x, y, self.bed.radius, WRONG, self._pen * 1.5)
        for slant in (reach, -reach):
            line(ctx, (x - reach, y - slant), (x + reach, y + slant), WRONG, self._pen * 1.5)

    def mark(self, ctx: Context, ball: Sequence[float], colour: str = GOLD) -> None:
        radius = self.bed.radius * 1.35
        middle = math.ceil(radius + self._pen)
        paint = partial(ring, x=middle, y=middle, radius=radius, style=colour, width=self._pen)
        halo = self._sprites.get(colour, 2 * middle, 2 * middle, paint)
        halo.put(ctx, *self.bed.point(ball[0], ball[1]))

    def called(self, ctx: Context, ball: int, pocket: int) -> None:
        """Mark the call with a faint copy of the ball in its pocket."""
        at, radius = hole(self.bed, pocket)
        ring(ctx, *at, radius, GOLD, self._pen * 2)
        ring(ctx, *at, self.bed.radius * 1.1, GOLD, 1)
        self.balls.put(ctx, ball, at, 1, 0.75)

    def kitchen(self, ctx: Context) -> None:
        """Lights where a ball in hand may go, behind the head string."""
        x, y = self.bed.point(RADIUS, RADIUS)
        to_x, to_y = self.bed.point(HEAD_STRING, WIDTH - RADIUS)
        ctx.fillStyle = "#ffffff1a"
        ctx.fillRect(x, y, to_x - x, to_y - y)

    def in_hand(self, ctx: Context, ball: Point) -> None:
        """Four arrows that say the ball may be dragged."""
        radius = max(self.bed.radius, 7)
        middle = 3.2 * radius

        def paint(ctx: Context) -> None:
            ring(ctx, middle, middle, 1.65 * radius, GOLD + "aa", 1.2)
            for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
                start, end = (
                    (middle + x * r * radius, middle + y * r * radius) for r in (1.2, 2.1)
                )
                arrow(ctx, start, end, GOLD, radius * 0.32)

        self._sprites.get("hand", 2 * middle, 2 * middle, paint).put(ctx, *self.bed.point(*ball))

    def ribbon(self, ctx: Context, text: str) -> None:
        box = Box.around(self.bed.x, self.bed.y, 150, 46)
        fill_box(ctx, box, 23, INK + "ee")
        stroke_box(ctx, box, 23, BRASS, 2)
        write(ctx, text, *box.centre, 22, IVORY)
