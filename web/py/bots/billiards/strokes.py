"""From a line to shots: where to put the cue ball, how hard to strike, and where to aim."""

from __future__ import annotations

from collections.abc import Iterator
from math import sqrt

from ...engines.billiards.angles import TURN, bearing, direction
from ...engines.billiards.impacts import collide, struck
from ...engines.billiards.motion import R, motion_at, set_off
from ...engines.billiards.pots import BANK_RATIO, Line, toward
from ...engines.billiards.shot import MAX_POWER, Shot
from ...engines.billiards.table import DIAMETER, LENGTH, METRE, RADIUS, WIDTH, Point, Spot

CARRY = 2.73  # metres that a ball struck at 1 m/s runs; it grows with the square of the speed


def least_power(cue: Point, line: Line) -> int:
    """Enough to reach the pocket, with some to spare."""
    heading, length = toward(cue, line.ghost)
    cut = heading[0] * line.heading[0] + heading[1] * line.heading[1]
    meeting = (line.length / METRE + 0.3) / CARRY / (cut * cut)
    return min(round(105 * sqrt(2 * meeting + length / METRE / CARRY)), MAX_POWER // 2)


def aimed(cue: Point, line: Line, power: int, side: int, top: int) -> Shot:
    """The shot that sends a ball along its line, allowing for throw."""
    (along_x, along_y), (ghost_x, ghost_y) = line.heading, line.ghost
    x, y = ghost_x - cue[0], ghost_y - cue[1]
    length = sqrt(x * x + y * y) / METRE
    # The cue ball runs straight, so how it arrives is worked out along the X axis.
    leg = set_off(0.0, struck(0.0, 0.0, Shot(0, power, side, top)))
    while leg[5] and motion_at(leg, leg[-1])[0] < length:
        leg = set_off(leg[-1], motion_at(leg, leg[-1]))
    if not leg[5] or not length:
        return Shot(bearing(x, y), power, side, top)
    speed = sqrt(max(leg[3] * leg[3] + 2 * leg[5] * (length - leg[1]), 0.0))
    arriving = motion_at(leg, leg[0] + (speed - leg[3]) / leg[5])
    cut_x, cut_y = toward((0, 0), (x * along_x + y * along_y, x * along_y - y * along_x))[0]
    ball = (arriving[0] + 2 * R * cut_x, 2 * R * cut_y, 0.0, 0.0, 0.0, 0.0, 0.0)
    _, _, vx, vy, roll_x, roll_y, _ = collide(arriving, ball)[1]
    (vx, vy), _ = toward((0, 0), (5 * vx + 2 * roll_x, 5 * vy + 2 * roll_y))
    shift = DIAMETER * (vy * cut_x - vx * cut_y)
    return Shot(bearing(x - shift * along_y, y + shift * along_x), power, side, top)


def placings(line: Line) -> Iterator[Spot]:
    """A short way behind a ball: straight, and with an angle to either side to move on from."""
    behind = bearing(*line.heading) + TURN // 2
    for cut, length in ((0, 2200), (2200, 1800), (-2200, 1800), (4000, 900), (-4000, 900)):
        x, y = direction(behind + cut)
        yield round(line.ghost[0] + x * length), round(line.ghost[1] + y * length)


def contacts(cue: Point, ball: Point, parts: tuple[float, ...]) -> Iterator[int]:
    """Angles that pass a ball's centre by these parts of a diameter."""
    (x, y), length = toward(cue, ball)
    for part in parts:
        yield bearing(x * length - y * part * DIAMETER, y * length + x * part * DIAMETER)


def kicks(cue: Point, ball: Point) -> Iterator[int]:
    """Angles that may reach a ball off one cushion."""
    x, y = ball
    for ratio in (BANK_RATIO, 1.0, 0.9):
        for rail in (RADIUS, WIDTH - RADIUS):
            yield bearing(x - cue[0], rail + (rail - y) / ratio - cue[1])
        for rail in (RADIUS, LENGTH - RADIUS):
            yield bearing(rail + (rail - x) / ratio - cue[0], y - cue[1])
