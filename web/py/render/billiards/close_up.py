"""The contact, enlarged in a round glass."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from ...engines.billiards.aim import Aim
from ...engines.billiards.table import RADIUS
from .. import reading
from ..canvas import Context, Point, Sprite, between, disc, glow, ring
from ..materials import BRASS, path
from .balls import NUMBER, ball_sprite, paint_ball
from .colours import CLOTH, CONTRAST_CLOTH, WHITE
from .layout import Bed
from .onward import Onward
from .painter import draw_guide, forbid
from .table import cushions_outline, holes_outline

BALL_SHARE = 0.34  # of the glass's radius
RIM = 3  # px


def floating_radius(bed: Bed) -> float:
    """Of a glass that lies over the cloth. The number on its ball can always be read."""
    return max(6.4 * bed.radius, reading.current().least / NUMBER[1] / BALL_SHARE + 5)


class CloseUp:
    def __init__(self, bed: Bed, radius: float) -> None:
        self.radius = radius
        self._bed = bed._replace(x=0, y=0, scale=radius * BALL_SHARE / RADIUS)
        self._contrast = reading.current().contrast
        side = 2 * math.ceil(radius + RIM)
        self._cloth = Sprite(side, side, partial(self._paint_cloth, middle=side / 2))
        self._rim = Sprite(side, side, partial(self._paint_rim, middle=side / 2))
        self._glass = path(f"M{-radius} 0a{radius} {radius} 0 1 0 0 -0.01z")
        self._cushions = path(cushions_outline(self._bed, 8 * RADIUS))
        self._holes = path(holes_outline(self._bed))
        self._balls: dict[tuple[int, bool], Sprite] = {}

    def _paint_cloth(self, ctx: Context, middle: float) -> None:
        cloth = glow(ctx, middle, middle, self.radius, *CLOTH)
        disc(ctx, middle, middle, self.radius, CONTRAST_CLOTH if self._contrast else cloth)

    def _paint_rim(self, ctx: Context, middle: float) -> None:
        ring(ctx, middle, middle, self.radius, "#120b06", 2 * RIM)
        ring(ctx, middle, middle, self.radius, WHITE if self._contrast else BRASS, RIM)

    def empty(self, ctx: Context, at: Point) -> None:
        self._cloth.put(ctx, *at)
        self._rim.put(ctx, *at)

    def draw(
        self,
        ctx: Context,
        at: Point,
        balls: Sequence[Sequence[int] | None],
        aim: Aim,
        onward: Onward,
        colour: str,
    ) -> None:
        bed, lying = self._bed, {n: (spot[0], spot[1]) for n, spot in enumerate(balls) if spot}
        contact = between(aim.ghost, lying[aim.ball], 0.5) if aim.ball else aim.ghost
        (x, y), pen = bed.point(*contact), max(2.0, bed.radius * 0.1)
        ctx.save()
        ctx.translate(*at)
        self._cloth.put(ctx, 0, 0)
        ctx.clip(self._glass)
        ctx.translate(-x, -y)
        if bed.box().inset(self.radius).distance(x, y):
            ctx.fillStyle = "#000"
            ctx.fill(self._holes)
            ctx.fillStyle = "#59786e" if self._contrast else "#1d8062"
            ctx.fill(self._cushions)
        draw_guide(ctx, bed, lying[0], aim, onward, colour, pen)
        for ball, spot in lying.items():
            if math.dist(spot, contact) < RADIUS / BALL_SHARE + RADIUS:
                self._ball(ball, ball == aim.ball).put(ctx, *bed.point(*spot))
        if not aim.legal:
            forbid(ctx, bed.point(*aim.ghost), bed.radius - pen, 1.5 * pen)
        ctx.restore()
        self._rim.put(ctx, *at)

    def _ball(self, ball: int, numbered: bool) -> Sprite:
        """A neighbour has no number, since the rim would cut it."""
        if (ball, numbered) not in self._balls:
            self._balls[ball, numbered] = ball_sprite(self._bed.radius, paint_ball, ball, numbered)
        return self._balls[ball, numbered]
