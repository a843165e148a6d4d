"""The balls and the cue as parts of the page, so that they move on their own."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

from ...engines.billiards.table import BALLS, CUE, EIGHT, Spot
from ..canvas import Box, Context, Point, Sprite, density, disc
from ..materials import RED
from .balls import SPOT, TILTS, ball_sprite, paint_body, paint_caps, paint_light
from .colours import BLACK, WHITE
from .overlay import Overlay, Piece, add, add_sprite, shift
from .painter import Painter
from .rolling import Facing


def _paint_copy(ctx: Context, _radius: float, sprite: Sprite) -> None:
    sprite.put(ctx, 0, 0)


def _paint_lit(ctx: Context, radius: float, ball: int) -> None:
    paint_body(ctx, radius, ball)
    paint_light(ctx, radius)


class MovingBalls:
    """Each has a canvas of its own size, which is drawn on in the screen's own pixels."""

    def __init__(self, overlay: Overlay, painter: Painter) -> None:
        self.bed, self._overlay = painter.bed, overlay
        radius, resting = self.bed.radius * density(), painter.balls.resting
        self._wide, self._raised = SPOT * radius, math.sqrt(1 - SPOT * SPOT) * radius
        self._side = resting[CUE].canvas.width
        # Painted up front: painting one in the middle of a shot would make a frame late.
        sprite = partial(ball_sprite, self.bed.radius)
        self._resting = [each.canvas for each in resting]
        self._bodies = [sprite(_paint_lit, ball).canvas for ball in range(EIGHT + 1)]
        self._bodies += [sprite(paint_body, ball).canvas for ball in range(1, EIGHT)]
        self._caps = [sprite(paint_caps, tilt).canvas for tilt in range(TILTS + 1)]
        self._light = sprite(paint_light).canvas
        inks = {CUE: RED, EIGHT: WHITE}
        spots = {
            ink: Sprite(8, 8, partial(disc, x=4, y=4, radius=4, style=ink)).canvas
            for ink in (RED, WHITE, BLACK)
        }
        self._spots = [spots[inks.get(ball, BLACK)] for ball in range(BALLS)]
        canvases = [add_sprite(overlay.element, sprite(_paint_copy, each)) for each in resting]
        self._pieces = [Piece(canvas) for canvas in canvases]
        self._contexts = [canvas.getContext("2d") for canvas in canvases]
        self._turned: set[int] = set()  # the balls whose canvases do not show them face up
        self._lay: list[tuple[Spot | None, str]] = [(None, "")] * BALLS

    def put(self, ball: int, at: Point, size: float = 1, alpha: float = 1) -> None:
        self._face_up(ball, f"{shift(*at)}scale({size:.3f})", alpha)

    def rest(self, lying: Sequence[Spot | None]) -> None:
        for ball, spot in enumerate(lying):
            if spot:
                if spot != self._lay[ball][0]:
                    self._lay[ball] = spot, shift(*self.bed.point(*spot))
                self._face_up(ball, self._lay[ball][1], 1)

    def _face_up(self, ball: int, transform: str, alpha: float) -> None:
        if ball in self._turned:
            self._turned.remove(ball)
            self._begin(ball, self._resting[ball])
        self._overlay.put(self._pieces[ball], transform, alpha)

    def _begin(self, ball: int, picture: object) -> Context:
        ctx = self._contexts[ball]
        ctx.resetTransform()
        ctx.clearRect(0, 0, self._side, self._side)
        ctx.drawImage(picture, 0, 0)
        return ctx

    def move(self, ball: int, x: float, y: float) -> None:
        """With the face that it has."""
        self._overlay.put(self._pieces[ball], shift(x, y))

    def turn(self, ball: int, facing: Facing) -> None:
        """Draw its body, a stripe's white caps under the light, and a spot."""
        self._turned.add(ball)
        ctx, half = self._begin(ball, self._bodies[ball]), self._side / 2
        w, x, y, z = facing
        # Where the ball's own three axes point.
        ax, ay = 1 - 2 * (y * y + z * z), 2 * (x * y + w * z)
        bx, by, bz = 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)
        cx, cy, cz = 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)
        if ball > EIGHT:
            lean = math.copysign(math.hypot(bx, by), bz)
            ux, uy = (bx / lean, by / lean) if lean else (1.0, 0.0)
            ctx.setTransform(ux, uy, -uy, ux, half, half)
            tilt = round(math.acos(min(1.0, abs(bz))) * 2 / math.pi * TILTS)
            ctx.drawImage(self._caps[tilt], -half, -half)
            ctx.resetTransform()
            ctx.drawImage(self._light, 0, 0)
        if cz < 0:  # the spot on the other side
            ax, ay, cx, cy, cz = -ax, -ay, -cx, -cy, -cz
        if cz > 0.12:
            wide, across, down = self._wide, half + cx * self._raised, half + cy * self._raised
            ctx.setTransform(ax * wide, ay * wide, bx * wide, by * wide, across, down)
            ctx.drawImage(self._spots[ball], -1, -1, 2, 2)


class MovingCue:
    def __init__(self, overlay: Overlay, painter: Painter, room: Box) -> None:
        """It shows only within `room`."""
        self._overlay, self._painter, self._room = overlay, painter, room
        self._piece = Piece(add_sprite(add(overlay.element, "window", room), painter.cue_sprite))

    def put(self, ball: Point, angle: float, gap: float, alpha: float = 1) -> None:
        *turn, x, y = self._painter.cue_matrix(ball, angle, gap)
        matrix = "matrix({:.5f},{:.5f},{:.5f},{:.5f},{:.2f},{:.2f})"
        self._overlay.put(
            self._piece, matrix.format(*turn, x - self._room.x, y - self._room.y), alpha
        )
