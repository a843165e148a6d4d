"""The cue, and what is drawn on the cloth to aim by."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from ...engines.billiards.aim import Aim
from ...engines.billiards.angles import RADIAN
from ...engines.billiards.table import HEAD_STRING, RADIUS, WIDTH
from ...locales import number
from .. import reading
from ..canvas import (
    Box,
    Context,
    Point,
    Sprite,
    Sprites,
    arrow,
    between,
    fill_box,
    gradient,
    ring,
    stroke_box,
    write,
)
from ..materials import BRASS, GOLD, INK, IVORY, path, star
from .balls import Balls
from .colours import WHITE
from .layout import Bed
from .onward import Onward
from .table import hole

WRONG = "#ff6a5c"
FAINT = "88"  # the opacity of the cue ball's line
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


def aim_line(ball: Point, aim: Aim) -> tuple[Point, ...]:
    """From the cue ball's edge to that of its ring at the contact."""
    length = math.dist(ball, aim.ghost)
    if length <= 2 * RADIUS:
        return ()
    return between(ball, aim.ghost, RADIUS / length), between(ball, aim.ghost, 1 - RADIUS / length)


def forbid(ctx: Context, at: Point, radius: float, pen: float) -> None:
    """A crossed ring, so that colour is not the only sign."""
    (x, y), arm = at, radius * 0.68
    ring(ctx, x, y, radius, WRONG, pen)
    ctx.stroke(
        path(f"M{x - arm} {y - arm}L{x + arm} {y + arm}M{x - arm} {y + arm}L{x + arm} {y - arm}")
    )


class Painter:
    def __init__(self, bed: Bed, cue_room: Box) -> None:
        self.bed = bed
        self._cue_room = path("M{} {}h{}v{}H{}z".format(*cue_room, cue_room.x))
        self._reading = eyes = reading.current()
        self.balls = Balls(bed.radius)
        self._sprites = Sprites()
        self.pen = max(2.2 if eyes.large or eyes.contrast else 1.6, bed.radius * 0.16)
        length, butt = CUE_LENGTH * bed.radius, bed.radius * 0.58

        def paint(ctx: Context) -> None:
            ctx.translate(butt, 2 * butt)
            paint_cue(ctx, length, butt)

        self.cue_sprite = Sprite(length + 2 * butt, 4 * butt, paint)

    def lying(self, ctx: Context, balls: Sequence[Sequence[float] | None]) -> None:
        point = self.bed.point
        self.balls.rest(ctx, [(n, point(spot[0], spot[1])) for n, spot in enumerate(balls) if spot])

    def cue_matrix(self, ball: Point, angle: float, gap: float) -> tuple[float, ...]:
        """For a cue along `angle`, its tip so many radii short of a ball at this spot."""
        x, y = self.bed.point(*ball)
        across, down = self.bed.turned(-math.cos(angle / RADIAN), -math.sin(angle / RADIAN))
        away = (1 + gap + CUE_LENGTH / 2) * self.bed.radius
        return across, down, -down, across, x + across * away, y + down * away

    def cue(self, ctx: Context, ball: Point, angle: float, gap: float, alpha: float = 1) -> None:
        cue = self.cue_sprite
        ctx.save()
        ctx.clip(self._cue_room)
        ctx.globalAlpha = alpha
        ctx.transform(*self.cue_matrix(ball, angle, gap))
        ctx.drawImage(cue.canvas, -cue.width / 2, -cue.height / 2, cue.width, cue.height)
        ctx.restore()

    def guide(
        self, ctx: Context, ball: Point, aim: Aim, onward: Onward, colour: str = IVORY
    ) -> None:
        """The aim line, the cue ball's ring at contact, and where the two balls go from there."""
        bed = self.bed
        lines = (onward.cue, colour + FAINT), (aim_line(ball, aim), colour), (onward.ball, colour)
        for points, style in lines:
            if points:
                corners = ("{:.1f} {:.1f}".format(*bed.point(*at)) for at in points)
                ctx.strokeStyle, ctx.lineWidth = style, self.pen
                ctx.stroke(path("M" + " ".join(corners)))
        if aim.legal:
            ring(ctx, *bed.point(*aim.ghost), bed.radius - self.pen / 2, colour, self.pen)

    def tag(self, ctx: Context, ball: int, at: Point) -> None:
        """The number of a ball that is too small to hold it."""
        size = self._reading.least
        side = math.ceil(2 * size)

        def paint(ctx: Context) -> None:
            write(ctx, number(ball), side / 2, side / 2, size, WHITE, 800)

        self._sprites.get(ball, side, side, paint).put(ctx, *at)

    def forbid(self, ctx: Context, spot: Point) -> None:
        forbid(ctx, self.bed.point(*spot), max(self.bed.radius, 8), self.pen * 1.2)

    def mark(self, ctx: Context, ball: Sequence[float], colour: str = GOLD) -> None:
        radius = self.bed.radius * 1.35
        middle = math.ceil(radius + self.pen)
        paint = partial(ring, x=middle, y=middle, radius=radius, style=colour, width=self.pen)
        halo = self._sprites.get(colour, 2 * middle, 2 * middle, paint)
        halo.put(ctx, *self.bed.point(ball[0], ball[1]))

    def called(self, ctx: Context, ball: int, pocket: int) -> None:
        """Mark the call with a faint copy of the ball in its pocket."""
        at, radius = hole(self.bed, pocket)
        ring(ctx, *at, radius - self.pen / 2, GOLD, self.pen * 1.5)
        self.balls.put(ctx, ball, at, 0.75)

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

    def ribbon_box(self) -> Box:
        size = self._reading.text(26)
        return Box.around(self.bed.x, self.bed.y, 6 * size, 2 * size)

    def ribbon(self, ctx: Context, text: str) -> None:
        box = self.ribbon_box()
        size = box.height / 2
        fill_box(ctx, box, size, INK + "ee")
        stroke_box(ctx, box, size, BRASS, 2)
        write(ctx, text, *box.centre, size, IVORY)
