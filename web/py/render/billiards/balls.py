"""Shaded, numbered balls.

One at rest is a single sprite. A rolling one is a body, its marks laid on by a transform, and
the light over them: four to six canvas calls.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import partial
from typing import Any

from ...engines.billiards.table import BALLS, CUE, EIGHT
from ...locales import number
from ..canvas import Context, Point, Sprite, disc, glow, write
from ..materials import INK, RED, path
from .rolling import FACE_UP, Facing

WHITE = "#fbf6e8"
COLOURS = (WHITE, "#f6bd16", "#1d55d0", "#de2b22", "#6c34a8", "#f4731a", "#05502f", "#87221d")
BLACK = "#17171b"
PATCH = 0.5  # the radius of the number's patch, in ball radii
BAND = 0.6  # half the width of a stripe
TILTS = 16  # pictures of a striped ball's white caps
REACH = 1.5  # of a sprite from its middle, in ball radii, with room for the shadow

Turning = tuple[int, float, float, Facing]


def colour(ball: int) -> str:
    return BLACK if ball == EIGHT else COLOURS[ball % EIGHT]


class Balls:
    def __init__(self, radius: float) -> None:
        self._radius = radius
        self._half = math.ceil(radius * REACH)
        # Painted up front: painting one in the middle of a shot would make a frame late.
        self._bodies = [self._sprite(_paint_body, ball).canvas for ball in range(EIGHT + 1)]
        self._patches = [self._patch(ball).canvas for ball in range(BALLS)]
        self._caps = [self._sprite(_paint_caps, tilt).canvas for tilt in range(TILTS + 1)]
        self._light = self._sprite(_paint_light).canvas
        self._resting = [self._at_rest(ball) for ball in range(BALLS)]

    def _sprite(self, paint: Any, *what: int) -> Sprite:
        def centred(ctx: Context) -> None:
            ctx.translate(self._half, self._half)
            paint(ctx, self._radius, *what)

        return Sprite(2 * self._half, 2 * self._half, centred)

    def _patch(self, ball: int) -> Sprite:
        # Twice as fine as the screen, since it is always drawn through a transform.
        side = 2 * math.ceil(2 * PATCH * self._radius)
        return Sprite(side, side, partial(_paint_patch, radius=side / 2, ball=ball))

    def _at_rest(self, ball: int) -> Sprite:
        half = self._half
        return Sprite(2 * half, 2 * half, lambda ctx: self.roll(ctx, [(ball, half, half, FACE_UP)]))

    def put(self, ctx: Context, ball: int, at: Point, size: float = 1, alpha: float = 1) -> None:
        ctx.globalAlpha = alpha
        self._resting[ball].put(ctx, *at, size)
        ctx.globalAlpha = 1

    def rest(self, ctx: Context, lying: Iterable[tuple[int, Point]]) -> None:
        draw, half, side = ctx.drawImage, self._half, 2 * self._half
        for ball, (x, y) in lying:
            draw(self._resting[ball].canvas, x - half, y - half, side, side)

    def roll(self, ctx: Context, turning: list[Turning]) -> None:
        draw, place = ctx.drawImage, ctx.setTransform
        half, side, fine = self._half, 2 * self._half, ctx.getTransform().a
        wide = PATCH * self._radius * fine
        raised = math.sqrt(1 - PATCH * PATCH) * self._radius * fine
        for ball, x, y, _ in turning:
            draw(
                self._bodies[ball - EIGHT if ball > EIGHT else ball], x - half, y - half, side, side
            )
        for ball, across, down, (w, x, y, z) in turning:
            across, down = across * fine, down * fine
            # Where the ball's own three axes point.
            ax, ay = 1 - 2 * (y * y + z * z), 2 * (x * y + w * z)
            bx, by, bz = 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)
            cx, cy, cz = 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)
            if ball > EIGHT:
                lean = math.copysign(math.hypot(bx, by), bz) / fine
                ux, uy = (bx / lean, by / lean) if lean else (fine, 0.0)
                place(ux, uy, -uy, ux, across, down)
                tilt = round(math.acos(min(1.0, abs(bz))) * 2 / math.pi * TILTS)
                draw(self._caps[tilt], -half, -half, side, side)
            if cz < 0:  # the number on the other side
                ax, ay, cx, cy, cz = -ax, -ay, -cx, -cy, -cz
            if cz > 0.12:
                across, down = across + cx * raised, down + cy * raised
                place(ax * wide, ay * wide, bx * wide, by * wide, across, down)
                draw(self._patches[ball], -1, -1, 2, 2)
        place(fine, 0, 0, fine, 0, 0)
        for _, x, y, _ in turning:
            draw(self._light, x - half, y - half, side, side)


def _paint_body(ctx: Context, radius: float, ball: int) -> None:
    x, y, reach = radius * 0.14, radius * 0.24, radius * 1.25
    disc(ctx, x, y, reach, glow(ctx, x, y, reach, "#000a", "#0009", "#0008", "#0005", "#0000"))
    disc(ctx, 0, 0, radius, colour(ball))


def _paint_patch(ctx: Context, radius: float, ball: int) -> None:
    if ball == CUE:
        disc(ctx, radius, radius, radius * 0.3, RED)
        return
    disc(ctx, radius, radius, radius, WHITE)
    write(ctx, number(ball), radius, radius, radius * (2.0 if ball < 10 else 1.7), INK, 800)


def _paint_caps(ctx: Context, radius: float, tilt: int) -> None:
    """The poles lean along X, by so many steps from the eye toward the ball's edge."""
    lean, rise = math.sin(tilt / TILTS * math.pi / 2), math.cos(tilt / TILTS * math.pi / 2)
    girth, outlines = math.sqrt(1 - BAND * BAND), []
    for pole in (BAND, -BAND):
        if pole * rise + girth * lean <= 0:
            continue
        points = []
        for step in range(40):
            across, y = (
                girth * math.cos(step * math.tau / 40),
                girth * math.sin(step * math.tau / 40),
            )
            x, hidden = pole * lean + across * rise, pole * rise < across * lean
            # What is behind the ball is moved out to its edge.
            size = radius / math.hypot(x, y) if hidden else radius
            points.append(f"{x * size:.2f} {y * size:.2f}")
        outlines.append(f"M{' '.join(points)}z")
    ctx.fillStyle = WHITE
    ctx.fill(path("".join(outlines)))


def _paint_light(ctx: Context, radius: float) -> None:
    x, y = -0.25 * radius, -0.32 * radius
    shades = ("#ffffff30", "#ffffff08", "#00000000", "#00000026", "#00000088")
    disc(ctx, 0, 0, radius, glow(ctx, x, y, 1.45 * radius, *shades))
    x, y, reach = -0.45 * radius, -0.55 * radius, 0.3 * radius
    disc(ctx, x, y, reach, glow(ctx, x, y, reach, "#ffffffee", "#ffffff88", "#ffffff00"))


def enlarged_cue(ctx: Context, x: float, y: float, radius: float) -> None:
    shades = ("#ffffff", "#fdfaf0", "#efe7d2", "#b9ae94")
    disc(ctx, x, y, radius, glow(ctx, x - 0.25 * radius, y - 0.3 * radius, 1.4 * radius, *shades))
