"""What a table shows before a shot, from a view alone."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from .angles import TURN, bearing
from .rack import misplaced
from .shot import Shot
from .simulation import BALL, POCKET, Run
from .state import Call, Seen, must_cross, spots
from .table import CUE, HEAD_STRING, METRE, POCKETS, Point

AIM_POWER = 200  # a medium stroke, which reaches anything on the table


class Aim(NamedTuple):
    """The aim line. Its onward vectors are velocities, relative to the cue ball's at impact."""

    ghost: Point  # the cue ball's centre when it first touches something
    kind: str  # of the first impact: a ball, a cushion or a pocket
    ball: int | None  # the ball that it touches
    legal: bool  # False for a ball that is not a target, for an early touch, and for a pocket
    ball_onward: Point  # where the object ball goes, throw included
    cue_onward: Point  # where the cue ball goes, just after the impact
    early: bool = False  # whether it touches a ball before the head string, which it must cross


def aim(seen: Seen, angle: int, power: int = AIM_POWER, side: int = 0, top: int = 0) -> Aim:
    """Simulate up to the first impact. A stroke too soft to reach anything is given AIM_POWER."""
    return line_of(seen, preview(seen, Shot(angle, power, side, top)))


def preview(seen: Seen, shot: Shot) -> Run:
    """The run of `aim`, stopped at its first impact. A guide may go on with it from there."""
    run = Run(spots(seen["balls"]), shot)
    arrives = any(run.impacts for _ in run.events)
    return run if arrives else preview(seen, Shot(shot.angle, AIM_POWER))


def line_of(seen: Seen, run: Run) -> Aim:
    """Of a run as `preview` left it."""
    time, kind, _, one, other = run.impacts[0]
    start, _, _, vx, vy, ax, ay, *_ = run.legs[CUE][-1 if kind == POCKET else -2]
    vx, vy = vx + ax * (time - start), vy + ay * (time - start)
    speed = sqrt(vx * vx + vy * vy) or 1.0
    x, y, vx, vy, *_ = run.motion(CUE, time)
    ghost, still = (x * METRE, y * METRE), (0.0, 0.0)
    if kind == POCKET:
        return Aim(ghost, kind, None, False, still, still)
    leaving = (vx / speed, vy / speed)
    if kind != BALL:
        return Aim(ghost, kind, None, True, still, leaving)
    ball = one or other
    _, _, vx, vy, *_ = run.motion(ball, time)
    early = too_early(seen, ghost)
    legal = not early and (ball in seen["targets"] or ball in seen["callable"])
    return Aim(ghost, kind, ball, legal, (vx / speed, vy / speed), leaving, early)


def too_early(seen: Seen, ghost: Point) -> bool:
    """Whether a straight shot that first touches a ball from here is a head string foul."""
    return must_cross(seen["hand"], seen["breaking"]) and ghost[0] <= HEAD_STRING


def way_out(seen: Seen) -> int:
    """An aim from behind the head string: the nearest target past it, else a cushion past it."""
    (x, y), balls = spots(seen["balls"])[CUE] or (0, 0), seen["balls"]
    ways = [(spot[0] - x, spot[1] - y) for ball in seen["targets"] if (spot := balls[ball])]
    at_targets = [bearing(*way) for way in sorted(ways, key=lambda w: w[0] * w[0] + w[1] * w[1])]
    fan = [side * angle % TURN for angle in range(0, TURN // 4, 300) for side in (1, -1)]
    for angle in (*at_targets, *fan):
        line = aim(seen, angle)
        if line.legal and line.ghost[0] > HEAD_STRING:
            return angle
    return 0


def placement_fault(seen: Seen, x: int, y: int) -> str | None:
    """The reason for which `place X Y` would be refused, or None."""
    return misplaced(seen["balls"], seen["hand"], x, y)


def proposed_call(seen: Seen, line: Aim) -> Call | None:
    """The ball that is aimed at, if it may be called, and the pocket that it heads most toward."""
    spot = seen["balls"][line.ball] if line.ball in seen["callable"] and line.ball else None
    if not spot or not line.ball or line.early:
        return None

    def heading(pocket: int) -> float:
        x, y = POCKETS[pocket].x - spot[0], POCKETS[pocket].y - spot[1]
        return (x * line.ball_onward[0] + y * line.ball_onward[1]) / sqrt(x * x + y * y)

    return Call(line.ball, max(range(len(POCKETS)), key=heading))
