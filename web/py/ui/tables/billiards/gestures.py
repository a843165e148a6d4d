"""Pointer gestures. Aim and power are separate, so that shooting never spoils the aim."""

from __future__ import annotations

import math

from ....engines.billiards.angles import RADIAN
from ....engines.billiards.shot import MAX_SPIN
from ....engines.billiards.table import POCKETS
from ....render.billiards.controls import TIP_REACH
from ....render.billiards.layout import Bed, Layout
from ....render.billiards.table import hole
from ....render.canvas import Point
from .stroke import Stroke, power_of, pull_for

AIM, WHEEL, POWER, CARRY, SPIN = "aim", "wheel", "power", "carry", "spin"
GRAB = 24  # px around a ball in hand
NEAR_POCKET = 24  # px
WHEEL_STEP = 2  # hundredths of a degree to a pixel
PIVOT = 70  # px: nearer to the cue ball than this, a finger turns the cue no faster
LEAST_PULL = 0.04  # a bar let go short of this shoots nothing
SNAP = 0.035  # of the bar: this near to a hinted power, the pull snaps to it


def gesture_at(layout: Layout, stroke: Stroke, at: Point, setting_spin: bool) -> str | None:
    bed = layout.bed
    if layout.power.distance(*at) == 0:
        return POWER
    if setting_spin:
        return (
            SPIN if math.dist(at, layout.enlarged.centre) < layout.enlarged.width * 0.55 else None
        )
    if layout.wheel.distance(*at) == 0:
        return WHEEL
    if stroke.seen["hand"] and math.dist(at, bed.point(*stroke.cue)) < max(GRAB, 2 * bed.radius):
        return CARRY
    aside = (layout.spin, layout.close_up)
    return None if any(box and box.distance(*at) == 0 for box in aside) else AIM


def pocket_at(bed: Bed, at: Point) -> int | None:
    """The pocket that a tap calls. A tap on the cloth aims, and calls none."""
    if bed.box().distance(*at) == 0:
        return None
    holes = (hole(bed, pocket) for pocket in range(len(POCKETS)))
    near = (
        n for n, (middle, size) in enumerate(holes) if math.dist(middle, at) < size + NEAR_POCKET
    )
    return next(near, None)


class Gesture:
    """One press, from where it began. It changes the stroke as it moves."""

    def __init__(self, kind: str, layout: Layout, stroke: Stroke, start: Point) -> None:
        self.kind, self.pull, self.moved = kind, 0.0, False
        self._layout, self._stroke = layout, stroke
        self._start = self._last = start
        self._angle, self._cue, self._power = float(stroke.angle), stroke.cue, stroke.power

    def move(self, at: Point) -> None:
        if not self.moved and self.kind in (AIM, WHEEL):
            self._last = at  # so that the cue does not jump when a press becomes a drag
        {AIM: self._aim, WHEEL: self._roll, POWER: self._draw, CARRY: self._carry, SPIN: self._tip}[
            self.kind
        ](at)
        self._last, self.moved = at, True

    def cancel(self) -> None:
        self._stroke.power = self._power
        if self.kind == CARRY:
            self._stroke.carry(*self._cue)

    def _turn(self, by: float) -> None:
        self._angle += by
        self._stroke.turn_to(round(self._angle))

    def _aim(self, at: Point) -> None:
        """The cue turns as the finger goes round the ball, in front of it or behind."""
        ball = complex(*self._layout.bed.point(*self._stroke.cue))
        was, now = complex(*self._last) - ball, complex(*at) - ball
        swept = was * now.conjugate()
        self._turn(math.atan2(swept.imag, swept.real) * RADIAN * min(1.0, abs(now) / PIVOT))

    def _roll(self, at: Point) -> None:
        axis = self._layout.wheel.height > self._layout.wheel.width
        self._turn((self._last[axis] - at[axis]) * WHEEL_STEP)

    def _draw(self, at: Point) -> None:
        self.pull = min(max((at[1] - self._start[1]) / self._layout.travel, 0.0), 1.0)
        if self._stroke.hinted and abs(self.pull - pull_for(self._power)) < SNAP:
            self.pull, self._stroke.power = pull_for(self._power), self._power
        else:
            self._stroke.power = power_of(self.pull)

    def _carry(self, at: Point) -> None:
        bed = self._layout.bed
        x, y = bed.point(*self._cue)
        self._stroke.carry(*bed.spot(x + at[0] - self._start[0], y + at[1] - self._start[1]))

    def _tip(self, at: Point) -> None:
        box = self._layout.enlarged
        (x, y), step = box.centre, box.width / 2 * TIP_REACH / MAX_SPIN
        side, top = ((0.0 if abs(d) < 5 else d / step) for d in (at[0] - x, y - at[1]))
        self._stroke.spin(side, top)

    @property
    def mark(self) -> float:
        """The share of the bar at which the power stood before it was pulled."""
        return pull_for(self._power)
