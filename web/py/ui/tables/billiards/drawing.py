"""Drawing a stroke while it is made ready."""

from __future__ import annotations

from typing import Any

from ....engines.billiards.state import HEAD
from ....render.billiards.controls import Controls
from ....render.billiards.painter import Painter
from ....render.canvas import Context
from ....render.materials import HINT, IVORY
from .animation import DRAW_BACK, REST_GAP
from .gestures import CARRY, WHEEL_STEP, Gesture
from .stroke import Stroke, pull_for

OWN = "#ffffff55"  # round the balls of the player's group


def backdrop(canvas: Any) -> Any:
    """A canvas underneath for what never moves: copying that would be a frame's largest cost."""
    if not canvas.previousElementSibling:
        canvas.insertAdjacentHTML("beforebegin", '<canvas class="backdrop" aria-hidden="true">')
    return canvas.previousElementSibling


def cloth(ctx: Context, painter: Painter, stroke: Stroke, gesture: Gesture | None) -> None:
    seen, call, pull = stroke.seen, stroke.call, gesture.pull if gesture else 0.0
    line = None if stroke.misplaced else stroke.line
    if seen["hand"] == HEAD:
        painter.kitchen(ctx)
    if call:
        painter.called(ctx, *call)
        painter.mark(ctx, seen["balls"][call.ball] or ())
    elif seen["groups"]:
        for ball in seen["targets"]:
            painter.mark(ctx, seen["balls"][ball] or (), OWN)
    if line:
        advised = stroke.hinted and stroke.angle == stroke.advised
        painter.guide(ctx, stroke.cue, line, HINT if advised else IVORY)
    painter.lying(ctx, seen["balls"])
    if not (line and line.legal):
        painter.forbid(ctx, line.ghost if line else stroke.cue)
    if seen["hand"] and not pull:
        painter.in_hand(ctx, stroke.cue)
    if not (gesture and gesture.kind == CARRY and gesture.moved):
        painter.cue(ctx, stroke.cue, stroke.angle, REST_GAP + pull * DRAW_BACK)


def controls(
    ctx: Context, painter: Controls, stroke: Stroke, gesture: Gesture | None, by_keyboard: bool
) -> None:
    """The bar marks the power that a hint or the keyboard has set."""
    pull, mark = (gesture.pull, gesture.mark) if gesture else (0.0, pull_for(stroke.power))
    painter.power(ctx, pull, mark if stroke.hinted or by_keyboard else None, stroke.hinted)
    painter.wheel(ctx, -stroke.angle / WHEEL_STEP)
    painter.spin(ctx, stroke.side, stroke.top)
