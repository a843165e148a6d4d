"""Shaded balls, numbered where the number can be read."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ...engines.billiards.table import BALLS, CUE, EIGHT
from ...locales import number
from .. import reading
from ..canvas import Context, Point, Sprite, disc, glow, ring, write
from ..materials import RED, path
from .colours import BLACK, WHITE, colour

SPOT = 0.2  # the radius of the spot that shows a ball's roll, in ball radii
BAND = 0.54  # half the width of a stripe
TILTS = 16  # pictures of a striped ball's white caps
REACH = 1.5  # of a sprite from its middle, in ball radii, with room for the shadow
NUMBER = (1.25, 1.56)  # the usual and the greatest size of a number, in ball radii


def number_size(radius: float) -> float | None:
    """None for a ball too small to hold a number that can be read."""
    least = reading.current().least
    return max(least, NUMBER[0] * radius) if least <= NUMBER[1] * radius else None


def paint_ball(ctx: Context, radius: float, ball: int, numbered: bool = True) -> None:
    """At rest, about the origin."""
    paint_body(ctx, radius, ball - EIGHT if ball > EIGHT else ball)
    if ball > EIGHT:
        ctx.rotate(math.pi / 2)
        paint_caps(ctx, radius, TILTS)
        ctx.rotate(-math.pi / 2)
    paint_light(ctx, radius)
    if ball == CUE:
        disc(ctx, 0, 0, SPOT * radius, RED)
    elif numbered and (size := number_size(radius)):
        write(ctx, number(ball), 0, 0, size, WHITE if ball == EIGHT else BLACK, 800)


def ball_sprite(radius: float, paint: Any, *what: object) -> Sprite:
    half = math.ceil(radius * REACH)

    def centred(ctx: Context) -> None:
        ctx.translate(half, half)
        paint(ctx, radius, *what)

    return Sprite(2 * half, 2 * half, centred)


class Balls:
    def __init__(self, radius: float) -> None:
        self._half = math.ceil(radius * REACH)
        self.numbered = number_size(radius) is not None
        self.resting = [ball_sprite(radius, paint_ball, ball) for ball in range(BALLS)]

    def put(self, ctx: Context, ball: int, at: Point, alpha: float) -> None:
        ctx.globalAlpha = alpha
        self.resting[ball].put(ctx, *at)
        ctx.globalAlpha = 1

    def rest(self, ctx: Context, lying: Iterable[tuple[int, Point]]) -> None:
        draw, half, side = ctx.drawImage, self._half, 2 * self._half
        for ball, (x, y) in lying:
            draw(self.resting[ball].canvas, x - half, y - half, side, side)


def paint_body(ctx: Context, radius: float, ball: int) -> None:
    x, y, reach = radius * 0.14, radius * 0.24, radius * 1.25
    disc(ctx, x, y, reach, glow(ctx, x, y, reach, "#000a", "#0009", "#0008", "#0005", "#0000"))
    disc(ctx, 0, 0, radius, colour(ball))
    if ball == EIGHT:  # the only ball that is darker than the cloth
        ring(ctx, 0, 0, radius * 0.93, WHITE, radius * 0.14)


@lru_cache(maxsize=2 * TILTS)
def _caps(radius: float, tilt: int) -> Any:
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
    return path("".join(outlines))


def paint_caps(ctx: Context, radius: float, tilt: int) -> None:
    caps = _caps(radius, tilt)
    # A dark edge parts the white from a pale stripe.
    ctx.fillStyle, ctx.strokeStyle, ctx.lineWidth = WHITE, BLACK + "b0", radius * 0.09
    ctx.lineJoin = "round"
    ctx.stroke(caps)
    ctx.fill(caps)


def paint_light(ctx: Context, radius: float) -> None:
    if reading.current().contrast:
        return
    x, y = -0.25 * radius, -0.32 * radius
    shades = ("#ffffff28", "#ffffff08", "#00000000", "#00000012", "#00000058")
    disc(ctx, 0, 0, radius, glow(ctx, x, y, 1.45 * radius, *shades))
    x, y, reach = -0.5 * radius, -0.58 * radius, 0.22 * radius
    disc(ctx, x, y, reach, glow(ctx, x, y, reach, "#ffffffee", "#ffffff88", "#ffffff00"))


def enlarged_cue(ctx: Context, x: float, y: float, radius: float) -> None:
    shades = ("#ffffff", "#fdfaf0", "#efe7d2", "#b9ae94")
    disc(ctx, x, y, radius, glow(ctx, x - 0.25 * radius, y - 0.3 * radius, 1.4 * radius, *shades))
