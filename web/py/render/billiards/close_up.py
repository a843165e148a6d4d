"""The contact, enlarged in a round glass."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from ...engines.billiards.aim import Aim
from ...engines.billiards.table import BALLS, RADIUS
from .. import reading
from ..canvas import Box, Context, Point, between, disc, glow, ring
from ..materials import BRASS
from .balls import NUMBER, ball_sprite, paint_ball
from .colours import CLOTH, CONTRAST_CLOTH, WHITE
from .guide import Guide
from .layout import Bed
from .onward import Onward
from .overlay import ASIDE, Overlay, Piece, add, add_frozen, add_sprite, shift
from .painter import forbid
from .table import cushions_outline, holes_outline

BALL_SHARE = 0.34  # of the glass's radius
RIM = 3  # px
RAILS = '<svg><path d="{}"/><path d="{}" fill="{}"/></svg>'


def floating_radius(bed: Bed) -> float:
    """Of a glass that lies over the cloth. The number on its ball can always be read."""
    return max(6.4 * bed.radius, reading.current().least / NUMBER[1] / BALL_SHARE + 5)


class CloseUp:
    """Behind the glass lies a larger table, which is moved to bring the contact to its middle."""

    def __init__(self, overlay: Overlay, bed: Bed, radius: float) -> None:
        self.radius, self._overlay = radius, overlay
        self._bed = bed = bed._replace(x=0, y=0, scale=radius * BALL_SHARE / RADIUS)
        self._open_cloth = bed.box().inset(radius)
        self._contrast = reading.current().contrast
        self._half, pen = math.ceil(radius + RIM), max(2.0, bed.radius * 0.1)
        whole, box = add(overlay.element, "piece"), Box(0, 0, 0, 0).inset(-self._half)
        add_frozen(whole, "", box, self._paint_cloth)
        table = add(add(whole, "window glass", Box.around(0, 0, 2 * radius, 2 * radius)), "piece")
        add_frozen(whole, "", box, self._paint_rim)
        self._whole, self._table, self._rails = Piece(whole), Piece(table), Piece(add(table, ""))
        self._rails.element.innerHTML = RAILS.format(
            holes_outline(bed),
            cushions_outline(bed, 8 * RADIUS),
            "#59786e" if self._contrast else "#1d8062",
        )
        self._guide = Guide(overlay, table, bed, pen)
        self._lying = add(table, "")
        self._balls: dict[tuple[int, bool], Piece] = {}
        wrong = ball_sprite(bed.radius, lambda ctx, r: forbid(ctx, (0, 0), r - pen, 1.5 * pen))
        self._forbidden = Piece(add_sprite(table, wrong))

    def _paint_cloth(self, ctx: Context) -> None:
        middle = self._half
        cloth = glow(ctx, middle, middle, self.radius, *CLOTH)
        disc(ctx, middle, middle, self.radius, CONTRAST_CLOTH if self._contrast else cloth)

    def _paint_rim(self, ctx: Context) -> None:
        middle = self._half
        ring(ctx, middle, middle, self.radius, "#120b06", 2 * RIM)
        ring(ctx, middle, middle, self.radius, WHITE if self._contrast else BRASS, RIM)

    def empty(self, ctx: Context, at: Point) -> None:
        ctx.save()
        ctx.translate(round(at[0]) - self._half, round(at[1]) - self._half)
        self._paint_cloth(ctx)
        self._paint_rim(ctx)
        ctx.restore()

    def put_aside(self) -> None:
        self._overlay.put(self._whole, ASIDE)

    def put(
        self,
        at: Point,
        balls: Sequence[Sequence[int] | None],
        aim: Aim,
        onward: Onward,
        colour: str,
    ) -> None:
        bed, put = self._bed, self._overlay.put
        lying = {n: (spot[0], spot[1]) for n, spot in enumerate(balls) if spot}
        contact = between(aim.ghost, lying[aim.ball], 0.5) if aim.ball else aim.ghost
        x, y = bed.point(*contact)
        put(self._whole, shift(round(at[0]), round(at[1])))
        put(self._table, shift(-x, -y))
        if self._open_cloth.distance(x, y):
            put(self._rails)
        self._guide.put(lying[0], aim, onward, colour)
        for ball, spot in lying.items():
            if math.dist(spot, contact) < RADIUS / BALL_SHARE + RADIUS:
                put(self._ball(ball, ball == aim.ball), shift(*bed.point(*spot)))
        if not aim.legal:
            put(self._forbidden, shift(*bed.point(*aim.ghost)))

    def _ball(self, ball: int, numbered: bool) -> Piece:
        """A neighbour has no number, since the rim would cut it."""
        if (ball, numbered) not in self._balls:
            sprite = ball_sprite(self._bed.radius, paint_ball, ball, numbered)
            self._balls[ball, numbered] = Piece(add_sprite(self._lying, sprite))
        return self._balls[ball, numbered]

    def paint_ahead(self) -> Iterator[object]:
        """Its balls one by one, so that the first aim at each need not paint it."""
        return (self._ball(ball, numbered) for ball in range(BALLS) for numbered in (False, True))
