"""A shot, from event to event.

Each ball knows the next thing that will happen to it. The earliest happens, the lowest number
first in a tie, and only the balls that it touched look ahead again.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from math import inf, sqrt
from typing import NamedTuple

from .impacts import collide, rebound, struck
from .motion import TOUCH, Leg, Motion, R, motion_at, set_off, speed_of, stopped, time_to_touch
from .settling import eased, pushed_out, rounded
from .shot import FOUR_RAILS, NO_RAIL, SOME_RAIL, Outcome, Shot
from .table import (
    CUE,
    HEAD_STRING,
    JAWS,
    LENGTH,
    METRE,
    NOSES,
    POCKETS,
    WIDTH,
    Balls,
    Edge,
    Point,
    Spot,
)

BALL, CUSHION, JAW, POCKET = "ball", "cushion", "jaw", "pocket"
MAX_EVENTS = 20_000  # a hard break has about 130
# Two balls can wedge between jaws. One that is struck so often, and gets nowhere, is stuck.
JAM_LEGS, JAM_TIME, JAM_SPEED = 16, 0.01, 0.05

_D = 2 * R
_NEAR = R + TOUCH
_FAR_X, _FAR_Y = LENGTH / METRE - _NEAR, WIDTH / METRE - _NEAR


class Impact(NamedTuple):
    time: float
    kind: str
    speed: float  # m/s
    ball: int
    other: int  # the number of the other ball, or of the cushion, jaw or pocket


class Rolling(NamedTuple):
    """A ball at one moment: its place in the table's units, and its spin in rad/s, Z upward."""

    ball: int
    x: float
    y: float
    spin_x: float
    spin_y: float
    spin_z: float


class _Wall:
    """An edge that turns a ball back, or a hole that takes it, within a box. In metres."""

    __slots__ = ("edge", "high_x", "high_y", "kind", "low_x", "low_y", "number", "reach")

    def __init__(self, kind: str, number: int, edge: Edge, reach: float) -> None:
        x, y, length = edge.x / METRE, edge.y / METRE, edge.length / METRE
        self.kind, self.number, self.reach = kind, number, reach
        self.edge = (x, y, edge.along_x, edge.along_y, length)
        xs, ys = (x, x + length * edge.along_x), (y, y + length * edge.along_y)
        self.low_x, self.high_x = min(xs) - reach - TOUCH, max(xs) + reach + TOUCH
        self.low_y, self.high_y = min(ys) - reach - TOUCH, max(ys) + reach + TOUCH


_WALLS = (
    *(_Wall(CUSHION, number, edge, R) for number, edge in enumerate(NOSES)),
    *(
        _Wall(POCKET, number, Edge(hole.x, hole.y, 0.0, 0.0, 0.0), hole.radius / METRE)
        for number, hole in enumerate(POCKETS)
    ),
    *(_Wall(JAW, number, edge, R) for number, edge in enumerate(JAWS)),
)


class _Ball:
    """A ball's legs so far, its next event, and a box that its centre stays in until then."""

    __slots__ = ("due", "high_x", "high_y", "leg", "low_x", "low_y", "meets", "number", "their_leg")
    meets: _Ball | _Wall | None
    their_leg: Leg

    def __init__(self, number: int, spot: Spot) -> None:
        x = self.low_x = self.high_x = spot[0] / METRE
        y = self.low_y = self.high_y = spot[1] / METRE
        self.leg: Leg = (0.0, x, y, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, inf)
        self.number, self.due = number, inf


class Run:
    """One shot, simulated lazily: only up to the time that is asked for. Its past is kept."""

    def __init__(self, balls: Balls, shot: Shot) -> None:
        self.before = balls
        self.time = 0.0  # of the last event so far
        self.impacts: list[Impact] = []
        self.legs: dict[int, list[Leg]] = {}  # of each ball that has moved
        self.dropped: dict[int, float] = {}  # when each potted ball went
        self._up = [_Ball(number, spot) for number, spot in enumerate(balls) if spot]
        self._active: list[_Ball] = []
        self._outcome: Outcome | None = None
        cue = self._up[CUE]
        self._launch(cue, struck(cue.leg[1], cue.leg[2], shot))
        self._look_ahead(cue)
        self.events = self._events()

    def advance(self, time: float) -> bool:
        """Work out the first `time` seconds. False once every ball is still by then."""
        return self.time > time or any(now > time for now in self.events)

    def at(self, time: float) -> list[Rolling]:
        """The balls that have moved by `time` and are not yet down. Any time may be asked for."""
        self.advance(time)
        found = []
        for ball, legs in self.legs.items():
            if legs[0][0] <= time < self.dropped.get(ball, inf):
                x, y, _, _, roll_x, roll_y, side = self.motion(ball, time)
                found.append(Rolling(ball, x * METRE, y * METRE, -roll_y / R, roll_x / R, side / R))
        return found

    def motion(self, ball: int, time: float) -> Motion:
        """A ball's motion in SI units. It must have moved by `time`, which must be simulated."""
        legs = self.legs[ball]
        return motion_at(legs[bisect_right(legs, (time, inf)) - 1], time)

    def outcome(self) -> Outcome:
        if self._outcome is None:
            for _ in self.events:
                pass
            self._outcome = self._summary()
        return self._outcome

    def tight(self) -> bool:
        """Whether the balls stopped too close together to be rounded one by one."""
        self.outcome()
        return rounded(*self._stopped()) is None

    def old_outcome(self) -> Outcome:
        """The outcome as the first release settled it. It differs only where `tight` is true."""
        return self.outcome()._replace(rests=self._rests(pushed_out(*self._stopped())))

    def _events(self) -> Iterator[float]:
        """Yields the time often, after work on at most two balls, so that a frame can stop it."""
        for _ in range(MAX_EVENTS):
            now = inf
            for each in self._active:
                if each.due < now:
                    ball, now = each, each.due
            if now == inf:
                return
            self.time, other = now, ball.meets
            if other is None:
                self._launch(ball, motion_at(ball.leg, now))
            elif isinstance(other, _Wall):
                self._hit_wall(ball, other)
            elif other.leg is ball.their_leg and other.number not in self.dropped:
                one, two, speed = collide(motion_at(ball.leg, now), motion_at(other.leg, now))
                self.impacts.append(Impact(now, BALL, speed, ball.number, other.number))
                self._launch(ball, one)
                self._launch(other, two)
                self._look_ahead(other)
            if ball.number not in self.dropped:
                self._look_ahead(ball)
            yield now
        for ball in self._active:
            self._launch(ball, stopped(motion_at(ball.leg, self.time)))

    def _launch(self, ball: _Ball, motion: Motion) -> None:
        legs = self.legs.get(ball.number)
        if legs is None:
            legs = self.legs[ball.number] = []
            self._active = [each for each in self._up if each.number in self.legs]
        elif len(legs) > JAM_LEGS and self.time - legs[-JAM_LEGS][0] < JAM_TIME:
            motion = stopped(motion) if speed_of(motion) < JAM_SPEED else motion
        ball.leg, ball.due = set_off(self.time, motion), self.time
        legs.append(ball.leg)

    def _hit_wall(self, ball: _Ball, wall: _Wall) -> None:
        motion = motion_at(ball.leg, self.time)
        if wall.kind == POCKET:
            speed = speed_of(motion)
            self.dropped[ball.number] = self.time
            self._up.remove(ball)
            self._active.remove(ball)
        else:
            x, y, along_x, along_y, length = wall.edge
            x, y = x - motion[0], y - motion[1]
            along = min(max(-x * along_x - y * along_y, 0.0), length)
            x, y = x + along * along_x, y + along * along_y
            distance = sqrt(x * x + y * y)
            motion, speed = rebound(motion, x / distance, y / distance)
            self._launch(ball, motion)
        self.impacts.append(Impact(self.time, wall.kind, speed, ball.number, wall.number))

    def _look_ahead(self, ball: _Ball) -> None:
        """Find a ball's next event. Another ball's path counts only until its own next event."""
        now, leg = self.time, ball.leg
        start, x, y, vx, vy, ax, ay, _, _, _, _, due = leg
        if start != now:
            x, y, vx, vy, _, _, _ = motion_at(leg, now)
        meets: _Ball | _Wall | None = None
        box = (x, x, y, y) if due == inf else _box(x, y, vx, vy, ax, ay, due - now)
        low_x, high_x, low_y, high_y = box
        if due < inf and (low_x < _NEAR or high_x > _FAR_X or low_y < _NEAR or high_y > _FAR_Y):
            for wall in _WALLS:
                if wall.low_y > high_y or wall.high_y < low_y:
                    continue
                if wall.low_x <= high_x and wall.high_x >= low_x:
                    x0, y0, ux, uy, length = wall.edge
                    wait = time_to_touch(
                        x - x0, y - y0, vx, vy, ax, ay, wall.reach, due - now, ux, uy, length
                    )
                    if now + wait < due:
                        due, meets = now + wait, wall
                        low_x, high_x, low_y, high_y = box = _box(x, y, vx, vy, ax, ay, wait)
        ball.low_x, ball.high_x, ball.low_y, ball.high_y = box
        low_x, high_x = low_x - 2 * _NEAR, high_x + 2 * _NEAR
        low_y, high_y = low_y - 2 * _NEAR, high_y + 2 * _NEAR
        for other in self._up:
            if other.low_x > high_x or other.high_x < low_x or other is ball:
                continue
            if other.low_y <= high_y and other.high_y >= low_y and other.due > now:
                start, x0, y0, vx0, vy0, ax0, ay0, _, _, _, _, end = other.leg
                if end < inf:
                    time = now - start
                    x0, vx0 = x0 + (vx0 + 0.5 * ax0 * time) * time, vx0 + ax0 * time
                    y0, vy0 = y0 + (vy0 + 0.5 * ay0 * time) * time, vy0 + ay0 * time
                limit = (due if due < other.due else other.due) - now
                wait = time_to_touch(
                    x - x0, y - y0, vx - vx0, vy - vy0, ax - ax0, ay - ay0, _D, limit
                )
                if now + wait < due:
                    due, meets, ball.their_leg = now + wait, other, other.leg
        ball.due, ball.meets = due, meets

    def _summary(self) -> Outcome:
        first, contact, railed, pots = CUE, inf, set(), []
        for time, kind, _, ball, other in self.impacts:
            if kind == POCKET:
                pots.append((ball, other))
            elif kind != BALL:
                if first:
                    railed.add(ball)
            elif not first:
                first, contact = ball or other, time
        rails = FOUR_RAILS if len(railed - {CUE}) >= 4 else SOME_RAIL if railed else NO_RAIL
        crossed = any(leg[0] <= contact and leg[1] * METRE > HEAD_STRING for leg in self.legs[CUE])
        lying = rounded(*self._stopped()) or eased(*self._stopped())
        return Outcome(first, rails, crossed, tuple(pots), self._rests(lying))

    def _rests(self, lying: Balls) -> tuple[tuple[int, Spot], ...]:
        return tuple((n, spot) for n, spot in enumerate(lying) if spot and spot != self.before[n])

    def _stopped(self) -> tuple[Balls, dict[int, Point]]:
        """The balls that never moved, and where the others stopped."""
        still = tuple(None if ball in self.legs else spot for ball, spot in enumerate(self.before))
        return still, {b.number: (b.leg[1] * METRE, b.leg[2] * METRE) for b in self._active}


def _box(
    x: float, y: float, vx: float, vy: float, ax: float, ay: float, time: float
) -> tuple[float, float, float, float]:
    """A box around a path. A parabola lies within its ends and the crossing of their tangents."""
    time *= 0.5
    mid_x, mid_y = x + vx * time, y + vy * time
    end_x, end_y = mid_x + (vx + 2.0 * ax * time) * time, mid_y + (vy + 2.0 * ay * time) * time
    if x > end_x:
        x, end_x = end_x, x
    if y > end_y:
        y, end_y = end_y, y
    return (
        x if x < mid_x else mid_x,
        end_x if end_x > mid_x else mid_x,
        y if y < mid_y else mid_y,
        end_y if end_y > mid_y else mid_y,
    )


@lru_cache(maxsize=1)
def simulate(balls: Balls, shot: Shot) -> Run:
    """A played shot's run. It is cached, so that the animation and the rules simulate it once."""
    return Run(balls, shot)
