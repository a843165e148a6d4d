"""The geometry of a pot: a ball's line to a pocket, and how much error of aim it forgives."""

from __future__ import annotations

from collections.abc import Iterator
from math import sqrt
from typing import NamedTuple

from .angles import RADIAN
from .table import (
    CUE,
    DIAMETER,
    LENGTH,
    POCKETS,
    RADIUS,
    WIDTH,
    Balls,
    Point,
    on_cloth,
)

THINNEST = 0.17  # the cosine of an 80° cut
# A cushion gives back less speed across it than along it, so a bank runs wider than a mirror's.
BANK_RATIO = 0.8
BANK_WINDOW = 0.4  # of a straight pot's, since a bank's angle depends on its speed too


class Line(NamedTuple):
    ball: int
    pocket: int
    ghost: Point  # where the cue ball must meet the ball
    heading: Point  # the unit vector that the ball must take
    length: float
    window: float  # radians that the ball may stray to either side
    bank: bool = False


def clear(balls: Balls, ball: int, start: Point, heading: Point, length: float) -> bool:
    """Whether a path passes every object ball but `ball`."""
    (x, y), (along_x, along_y) = start, heading
    beside = y * along_x - x * along_y
    for other, spot in enumerate(balls):
        if spot and -DIAMETER < (off := spot[1] * along_x - spot[0] * along_y - beside) < DIAMETER:
            along = (spot[0] - x) * along_x + (spot[1] - y) * along_y
            beyond = max(along - length, 0.0)
            touches = along > 0 and off * off + beyond * beyond < DIAMETER * DIAMETER
            if touches and other not in (CUE, ball):
                return False
    return True


def toward(start: Point, end: Point) -> tuple[Point, float]:
    x, y = end[0] - start[0], end[1] - start[1]
    length = sqrt(x * x + y * y) or 1.0
    return (x / length, y / length), length


def entry(start: Point, pocket: int) -> tuple[Point, float]:
    """The point to send a ball at, and how far to either side of it the pocket still takes it."""
    x, y, _, mouth, (in_x, in_y), width = POCKETS[pocket]
    (along_x, along_y), length = toward(start, mouth)
    square = along_x * in_x + along_y * in_y
    if length < DIAMETER and square < 0.7:
        return (x, y), RADIUS
    if not in_x:
        return mouth, square * width / 2 - RADIUS
    # A corner's far jaw turns a ball in, so one along the cushion goes in too.
    return mouth, 0.0 if square < 0.6 else square * width / 2 - RADIUS * 0.8


def line_to(balls: Balls, ball: int, spot: Point, pocket: int, goal: Point) -> Line | None:
    heading, length = toward(spot, goal)
    ghost = (spot[0] - DIAMETER * heading[0], spot[1] - DIAMETER * heading[1])
    if not clear(balls, ball, spot, heading, length) or not on_cloth(*ghost):
        return None
    backward = (-heading[0], -heading[1])
    if not clear(balls, ball, spot, backward, DIAMETER):
        return None
    return Line(ball, pocket, ghost, heading, length, 0.0)


def bank_lines(balls: Balls, ball: int) -> Iterator[Line]:
    """Off one cushion."""
    spot = balls[ball]
    assert spot
    for axis, rail in ((0, RADIUS), (0, LENGTH - RADIUS), (1, RADIUS), (1, WIDTH - RADIUS)):
        for pocket, hole in enumerate(POCKETS):
            before, after = abs(spot[axis] - rail), abs(hole.mouth[axis] - rail) / BANK_RATIO
            if after < WIDTH / 2 or before < RADIUS:
                continue
            start, end = spot[1 - axis], hole.mouth[1 - axis]
            along = start + (end - start) * before / (before + after)
            turn = (along, rail) if axis else (rail, along)
            goal, slack = entry(turn, pocket)
            heading, back = toward(turn, goal)
            line = line_to(balls, ball, spot, pocket, turn) if slack > 100 else None
            if line and clear(balls, ball, turn, heading, back):
                length = line.length + back
                yield Line(*line[:4], 2 * length, BANK_WINDOW * slack / length, True)


def margin(line: Line, cut: float, length: float) -> float:
    """The angle by which the aim may stray, for a cut's cosine and the cue ball's way to it."""
    # Throw and thin contact make even a short pot less than sure.
    return line.window * DIAMETER * cut * cut / (length + 2 * DIAMETER) * RADIAN


def margin_from(cue: Point, line: Line) -> float:
    """0 where the cut is too thin."""
    heading, length = toward(cue, line.ghost)
    cut = heading[0] * line.heading[0] + heading[1] * line.heading[1]
    return margin(line, cut, length) if cut >= THINNEST else 0.0


def is_open(balls: Balls, cue: Point, line: Line) -> bool:
    """Whether the cue ball's way to a straight pot is clear, and then the ball's."""
    spot = balls[line.ball]
    assert spot
    reached = clear(balls, line.ball, cue, *toward(cue, line.ghost))
    return reached and clear(balls, line.ball, spot, line.heading, line.length)
