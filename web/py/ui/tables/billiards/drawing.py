"""Drawing a stroke while it is made ready."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ....engines.billiards.state import HEAD, Seen
from ....engines.billiards.table import BALLS, EIGHT
from ....render import reading
from ....render.billiards import free_cloth
from ....render.billiards.close_up import CloseUp, floating_radius
from ....render.billiards.controls import Controls
from ....render.billiards.layout import Layout
from ....render.billiards.onward import Onward, onward
from ....render.billiards.painter import Painter
from ....render.billiards.recording import Recording
from ....render.canvas import Context, Point
from ....render.materials import HINT, IVORY
from .animation import DRAW_BACK, REST_GAP
from .gestures import CARRY, WHEEL_STEP, Gesture
from .stroke import Stroke, pull_for

OWN = "#ffffff70"  # round the balls of the player's group
TAG = 0.55  # the radius that a tag takes, as a share of its text's size


def backdrop(canvas: Any) -> Any:
    """A canvas underneath for what never moves: copying that would be a frame's largest cost."""
    if not canvas.previousElementSibling:
        canvas.insertAdjacentHTML("beforebegin", '<canvas class="backdrop" aria-hidden="true">')
    return canvas.previousElementSibling


class Cloth:
    """The balls and the cue, with what helps to aim: the guide, the tags and the close-up."""

    def __init__(self, layout: Layout, painter: Painter, guide: str, close_up: bool) -> None:
        self._painter, self._guide = painter, guide
        self._dock = layout.close_up
        radius = self._dock.width / 2 - 4 if self._dock else floating_radius(layout.bed)
        self._close_up = CloseUp(layout.bed, radius) if close_up else None
        self._places = free_cloth.Places((), radius / layout.bed.scale)
        self._tags: dict[int, Point] = {}
        self._arranged_for: object = None
        self._still = Recording()
        self._things: object = None
        self._onward: tuple[object, Onward] = (None, Onward())

    def idle(self, ctx: Context) -> None:
        if self._close_up and self._dock:
            ctx.globalAlpha = 0.3
            self._close_up.empty(ctx, self._dock.centre)
            ctx.globalAlpha = 1

    def draw(self, ctx: Context, stroke: Stroke, gesture: Gesture | None) -> None:
        painter, seen, call = self._painter, stroke.seen, stroke.call
        pull = gesture.pull if gesture else 0.0
        carried = bool(gesture and gesture.kind == CARRY and gesture.moved)
        line = None if stroke.misplaced else stroke.line
        if seen["hand"] == HEAD:
            painter.kitchen(ctx)
        if call:
            painter.called(ctx, *call)
        colour = HINT if stroke.hinted and stroke.angle == stroke.advised else IVORY
        paths = self._paths(stroke) if line and line.legal else Onward()
        if line:
            painter.guide(ctx, stroke.cue, line, paths, colour)
        called = call.ball if call else None
        if carried:
            self._balls(ctx, seen, called)
        else:
            self._arrange(seen, called, line.ball if line and not self._close_up else None)
            self._still.play(ctx)
        if not (line and line.legal):
            painter.forbid(ctx, line.ghost if line else stroke.cue)
        if seen["hand"] and not pull:
            painter.in_hand(ctx, stroke.cue)
        if not carried:
            painter.cue(ctx, stroke.cue, stroke.angle, REST_GAP + pull * DRAW_BACK)
        if line and self._close_up:
            place = self._dock.centre if self._dock else None
            if not place and stroke.aimed and not carried:
                place = self._free_place(stroke, paths, gesture is not None)
            if place:
                self._close_up.draw(ctx, place, seen["balls"], line, paths, colour)

    def _paths(self, stroke: Stroke) -> Onward:
        if self._onward[0] is not (run := stroke.run):
            self._onward = (run, onward(run, self._guide))
        return self._onward[1]

    def _balls(self, ctx: Context, seen: Seen, called: int | None) -> None:
        painter = self._painter
        if called:
            painter.mark(ctx, seen["balls"][called] or ())
        elif seen["groups"]:
            for ball in seen["targets"]:
                painter.mark(ctx, seen["balls"][ball] or (), OWN)
        for ball, at in self._tags.items():
            painter.tag(ctx, ball, painter.bed.point(*at))
        painter.lying(ctx, seen["balls"])

    def _tag(self, seen: Seen, wanted: Iterable[int | None]) -> None:
        painter, balls = self._painter, seen["balls"]
        tagged = [] if painter.balls.numbered else sorted(n for n in wanted if n and balls[n])
        radius = TAG * reading.current().least / painter.bed.scale
        self._tags = free_cloth.tags(balls, tagged, radius)

    def reviewed(self, ctx: Context, seen: Seen) -> None:
        """For one who only watches: every ball that needs a tag has one."""
        self._arranged_for = None
        self._tag(seen, range(BALLS))
        for ball, at in self._tags.items():
            self._painter.tag(ctx, ball, self._painter.bed.point(*at))

    def _arrange(self, seen: Seen, called: int | None, aimed: int | None) -> None:
        """All that does not turn with the cue is worked out once."""
        if self._arranged_for == (seen, called, aimed):
            return
        self._arranged_for, self._still = (seen, called, aimed), Recording()
        targets = [] if seen["breaking"] else [*seen["targets"], EIGHT]
        self._tag(seen, {called, aimed, *targets})
        self._balls(self._still, seen, called)
        balls, scale = seen["balls"], self._painter.bed.scale
        things = [*filter(None, balls), *self._tags.values()]
        # A call changes as the cue turns, and must not make the close-up jump.
        if self._close_up and not self._dock and things != self._things:
            self._things = things
            self._places = free_cloth.Places(things, self._close_up.radius / scale)

    def _free_place(self, stroke: Stroke, paths: Onward, pressing: bool) -> Point | None:
        """On a crowded table it may lie over other balls, but only while a finger is down."""
        line = stroke.line
        if not line.ball or not (hit := stroke.seen["balls"][line.ball]):
            return None
        lines = [(stroke.cue, line.ghost, (hit[0], hit[1])), *paths]
        place = self._places.find(lines, line.ghost, pressing)
        return place and self._painter.bed.point(*place)


def controls(
    ctx: Context, painter: Controls, stroke: Stroke, gesture: Gesture | None, by_keyboard: bool
) -> None:
    """The bar marks the power that a hint or the keyboard has set."""
    pull, mark = (gesture.pull, gesture.mark) if gesture else (0.0, pull_for(stroke.power))
    painter.power(ctx, pull, mark if stroke.hinted or by_keyboard else None, stroke.hinted)
    painter.wheel(ctx, -stroke.angle / WHEEL_STEP)
    painter.spin(ctx, stroke.side, stroke.top)
