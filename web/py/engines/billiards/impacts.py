"""What the cue, another ball or a cushion does to a ball. Impulses are per kilogram."""

from __future__ import annotations

from math import sqrt

from .angles import PI, direction, sine
from .motion import Motion, R, energy
from .shot import MAX_SPIN, Shot

BALL_BOUNCE, BALL_FRICTION = 0.95, 0.05
CUSHION_BOUNCE, CUSHION_FRICTION = 0.85, 0.2
NOSE_HEIGHT = 0.0366
GIVE = 1.8  # how much faster the rubber swings along its face than into it
PARTING = 0.01  # m/s: the least speed of separation. Without it, a push is endless impacts.

_SIN = (NOSE_HEIGHT - R) / R  # the nose meets a ball above its centre
_COS = sqrt(1 - _SIN * _SIN)


def struck(x: float, y: float, shot: Shot) -> Motion:
    """The cue ball as it leaves a level cue."""
    (along_x, along_y), speed = direction(shot.angle), shot.power / 100
    offset = sqrt(shot.side * shot.side + shot.top * shot.top)
    spin = 2.5 * speed / 100 * MAX_SPIN / max(offset, MAX_SPIN)
    roll = spin * shot.top
    return (
        x,
        y,
        speed * along_x,
        speed * along_y,
        roll * along_x,
        roll * along_y,
        spin * shot.side,
    )


def collide(one: Motion, two: Motion) -> tuple[Motion, Motion, float]:
    """Two touching balls afterwards, and how fast they met. Friction between them is throw."""
    x1, y1, vx1, vy1, roll_x1, roll_y1, side1 = one
    x2, y2, vx2, vy2, roll_x2, roll_y2, side2 = two
    nx, ny, vx, vy = x2 - x1, y2 - y1, vx1 - vx2, vy1 - vy2
    apart = sqrt(nx * nx + ny * ny)
    nx, ny = nx / apart, ny / apart
    closing = vx * nx + vy * ny
    parting = BALL_BOUNCE * closing
    push = 0.5 * (closing + max(parting, PARTING))
    slip_across = vy * nx - vx * ny + side1 + side2
    slip_down = (roll_x1 + roll_x2) * nx + (roll_y1 + roll_y2) * ny
    slip = sqrt(slip_across * slip_across + slip_down * slip_down)
    # Friction is capped at the impulse that stops the surfaces slipping: a seventh of the slip.
    grip = 1 / 7 if slip <= 7 * BALL_FRICTION * push else BALL_FRICTION * push / slip
    throw, turn = grip * slip_across, 2.5 * grip * slip_down
    dvx, dvy = push * nx - throw * ny, push * ny + throw * nx
    turn_x, turn_y, twist = turn * nx, turn * ny, 2.5 * throw
    first = (x1, y1, vx1 - dvx, vy1 - dvy, roll_x1 - turn_x, roll_y1 - turn_y, side1 - twist)
    second = (x2, y2, vx2 + dvx, vy2 + dvy, roll_x2 - turn_x, roll_y2 - turn_y, side2 - twist)
    if parting < PARTING:
        share = (energy(one) + energy(two)) / (energy(first) + energy(second))
        return _slowed(first, share), _slowed(second, share), closing
    return first, second, closing


def rebound(ball: Motion, nx: float, ny: float) -> tuple[Motion, float]:
    """A ball after a cushion that lies toward the unit vector (nx, ny), and how fast they met."""
    x, y, vx, vy, roll_x, roll_y, side = ball
    closing = vx * nx + vy * ny
    if closing < 2 * PARTING:
        push = closing + PARTING
        after = (x, y, vx - push * nx, vy - push * ny, roll_x, roll_y, side)
        return _slowed(after, energy(ball) / energy(after)), closing
    slip_across = vy * nx - vx * ny + side * _COS + (roll_y * nx - roll_x * ny) * _SIN
    slip_down = closing * _SIN + roll_x * nx + roll_y * ny
    slip = sqrt(slip_across * slip_across + slip_down * slip_down)
    hold = CUSHION_FRICTION * closing * _COS
    grip = hold * _rub(slip / hold) / slip if slip else 0.0
    across, down = grip * slip_across, grip * slip_down
    push = (1 + CUSHION_BOUNCE) * closing * _COS * _COS + down * _SIN
    return (
        x,
        y,
        vx - push * nx + across * ny,
        vy - push * ny - across * nx,
        roll_x - 2.5 * (down * nx - across * _SIN * ny),
        roll_y - 2.5 * (down * ny + across * _SIN * nx),
        side - 2.5 * across * _COS,
    ), closing


def _slowed(motion: Motion, share: float) -> Motion:
    """The motion with only this share of its energy, so that parting two balls adds none."""
    if share >= 1:
        return motion
    x, y, vx, vy, roll_x, roll_y, side = motion
    scale = sqrt(share)
    return (x, y, vx * scale, vy * scale, roll_x * scale, roll_y * scale, side * scale)


def _rubbings(steps: int = 37) -> list[float]:
    """The impulse along a cushion's face for slips of 0, ½, 1 …, both ÷ (friction × approach).

    Stronge's compliant impact: the rubber is a spring along its face too, and lets go whenever
    it pulls harder than friction holds. So it can hand some of the slip back, reversed.
    """
    tick, holds = (1 + CUSHION_BOUNCE) * PI / 2 / steps, []
    for step in range(steps):
        time = (step + 0.5) * tick
        holds.append(sine(min(time, PI / 2 - (time - PI / 2) / CUSHION_BOUNCE)))
    impulses = []
    for knot in range(14):
        impulse = pull = 0.0
        span = tick / 2
        for hold in holds:
            pull += (knot / 2 - 3.5 * impulse) * span * GIVE * GIVE / 3.5
            pull, span = max(-hold, min(pull, hold)), tick
            impulse += pull * tick
        impulses.append(impulse)
    return impulses


_RUBBINGS = _rubbings()


def _rub(slip: float) -> float:
    knot = int(2 * slip)
    if knot >= len(_RUBBINGS) - 1:
        return _RUBBINGS[-1]
    return _RUBBINGS[knot] + (_RUBBINGS[knot + 1] - _RUBBINGS[knot]) * (2 * slip - knot)
