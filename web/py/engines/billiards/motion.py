"""One ball on the cloth, in SI units: it slides, then rolls, then rests.

Spin is kept as the speed that it gives the ball's surface. (roll_x, roll_y) is the velocity at
which that spin would roll without slipping, and `side` is R × the spin about the upright axis.
Between events a ball's acceleration is constant, so each leg of its path is a parabola.
"""

from __future__ import annotations

from math import inf, sqrt

from .table import METRE, RADIUS

R = RADIUS / METRE
GRAVITY = 9.81
SLIDING = 0.2 * GRAVITY  # decelerations
ROLLING = 0.01 * GRAVITY
SPINNING = 10.9 * R
STILL = 1e-5  # m/s
TOUCH = 1e-6  # m: a gap this narrow is contact

# Plain tuples: a search makes millions, and a named one costs five times as much.
# x, y, vx, vy, roll_x, roll_y, side
Motion = tuple[float, float, float, float, float, float, float]
# start, x, y, vx, vy, ax, ay, roll_x, roll_y, side, the roll's acceleration ÷ the ball's, end
Leg = tuple[float, float, float, float, float, float, float, float, float, float, float, float]


def set_off(now: float, motion: Motion) -> Leg:
    x, y, vx, vy, roll_x, roll_y, side = motion
    slip_x, slip_y = vx - roll_x, vy - roll_y
    slip = sqrt(slip_x * slip_x + slip_y * slip_y)
    if slip > STILL:
        drag, end = -SLIDING / slip, now + slip / (3.5 * SLIDING)
        return (now, x, y, vx, vy, drag * slip_x, drag * slip_y, roll_x, roll_y, side, -2.5, end)
    speed = sqrt(vx * vx + vy * vy)
    if speed > STILL:
        drag = -ROLLING / speed
        return (now, x, y, vx, vy, drag * vx, drag * vy, vx, vy, side, 1.0, now + speed / ROLLING)
    return (now, x, y, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, side, 0.0, inf)


def motion_at(leg: Leg, now: float) -> Motion:
    start, x, y, vx, vy, ax, ay, roll_x, roll_y, side, turning, _ = leg
    time = now - start
    dvx, dvy = ax * time, ay * time
    if side:
        lost = SPINNING * time
        side = side - lost if side > lost else side + lost if side < -lost else 0.0
    return (
        x + (vx + 0.5 * dvx) * time,
        y + (vy + 0.5 * dvy) * time,
        vx + dvx,
        vy + dvy,
        roll_x + turning * dvx,
        roll_y + turning * dvy,
        side,
    )


def speed_of(motion: Motion) -> float:
    return sqrt(motion[2] * motion[2] + motion[3] * motion[3])


def stopped(motion: Motion) -> Motion:
    return (motion[0], motion[1], 0.0, 0.0, 0.0, 0.0, 0.0)


def energy(motion: Motion) -> float:
    """Kinetic energy per kilogram."""
    _, _, vx, vy, roll_x, roll_y, side = motion
    return 0.5 * (vx * vx + vy * vy) + 0.2 * (roll_x * roll_x + roll_y * roll_y + side * side)


def time_to_touch(
    x: float,
    y: float,
    vx: float,
    vy: float,
    ax: float,
    ay: float,
    reach: float,
    limit: float,
    along_x: float = 0.0,
    along_y: float = 0.0,
    length: float = 0.0,
) -> float:
    """When a point comes within `reach` of the origin, or of an edge from it, before `limit`.

    Each iteration advances to when the point would cross the tangent between it and the target.
    It cannot touch sooner, so nothing tunnels, and a hit takes three or four iterations.
    """
    time = 0.0
    while True:
        off_x, off_y = x, y
        if length:
            along = x * along_x + y * along_y
            along = 0.0 if along < 0.0 else length if along > length else along
            off_x, off_y = x - along * along_x, y - along * along_y
        distance = sqrt(off_x * off_x + off_y * off_y)
        gap, closing = distance - reach, (off_x * vx + off_y * vy) / -distance
        if gap < TOUCH:
            if closing > 0.0:
                return time
            gap = max(gap, 1e-9)
        square = closing * closing - 2.0 * gap * (off_x * ax + off_y * ay) / distance
        if square <= 0.0:
            return inf
        closing += sqrt(square)
        if closing <= 0.0:
            return inf
        step = 2.0 * gap / closing
        time += step
        if time >= limit:
            return inf
        dvx, dvy = ax * step, ay * step
        x += (vx + 0.5 * dvx) * step
        y += (vy + 0.5 * dvy) * step
        vx += dvx
        vy += dvy
