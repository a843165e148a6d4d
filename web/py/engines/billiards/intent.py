"""Which pot a stroke or a placing was meant for. What came of it plays no part."""

from __future__ import annotations

from collections.abc import Iterator
from math import sqrt

from .aim import too_early
from .angles import RADIAN, TURN, bearing, direction
from .pots import Line, bank_lines, clear, entry, is_open, margin_from, toward
from .shot import Shot
from .state import Call, Seen, spots
from .table import CUE, DIAMETER, LENGTH, POCKETS, Balls, Spot, moved, on_cloth

# How far past its margin an open pot may be missed, and how far by an aim at no ball at all.
WIDE, WIDEST = 400, 650
# How likely a pot is to be tried, against an open and straight one that is as easy.
BLOCKED, BANKED, CALLED = 0.1, 0.3, 20.0
ON_LINE = 3.0  # and one that the aim would have made


def meant_pot(seen: Seen, shot: Shot) -> Line | None:
    """The pot that best explains the aim. None for a safety, a kick or a combination."""
    balls = spots(seen["balls"])
    cue, call = balls[CUE], Call(**seen["call"]) if seen["call"] else None
    if seen["safety"] or cue is None:
        return None
    meant, likeliest = None, 0.0
    at_nothing = clear(balls, CUE, cue, direction(shot.angle), 2 * LENGTH)
    for line in _lines_ahead(seen, balls, shot.angle):
        margin = margin_from(cue, line)
        if not margin or too_early(seen, line.ghost):
            continue
        off = apart(shot.angle, bearing(line.ghost[0] - cue[0], line.ghost[1] - cue[1]))
        likely, reach = margin / (margin + 30), 80 + 2 * margin
        if line.bank:
            likely *= BANKED if clear(balls, line.ball, cue, *toward(cue, line.ghost)) else 0.0
        elif is_open(balls, cue, line):
            reach = WIDEST + margin if at_nothing else min(100 + 8 * margin, WIDE + margin)
            likely *= ON_LINE if off <= margin + 15 else 1.0
        else:
            likely *= BLOCKED
        if call == (line.ball, line.pocket):
            likely *= CALLED
        spread = off / (40 + margin)
        likely /= 1 + spread * spread
        if off <= reach and likely > likeliest:
            meant, likeliest = line, likely
    return meant


def lined_up(seen: Seen, cue: Spot) -> Line | None:
    """The pot that a ball in hand is put here for: near and straight counts for more than easy."""
    balls, found, best = moved(spots(seen["balls"]), CUE, cue), None, 0.0
    for ball in seen["callable"] or seen["targets"]:
        for line in _straight_lines(balls, ball):
            fit = margin_from(cue, line) / sqrt(line.window)
            if fit > best and not too_early(seen, line.ghost) and is_open(balls, cue, line):
                found, best = line, fit
    return found


def apart(one: int, other: int) -> int:
    """The smaller angle between two."""
    return abs((one - other + TURN // 2) % TURN - TURN // 2)


def straight_line(balls: Balls, ball: int, pocket: int) -> Line | None:
    """Whatever lies in its way. None if the pocket would not take the ball from there."""
    spot = balls[ball]
    assert spot
    goal, slack = entry(spot, pocket)
    heading, length = toward(spot, goal)
    ghost = (spot[0] - DIAMETER * heading[0], spot[1] - DIAMETER * heading[1])
    if slack <= 30 or not on_cloth(*ghost):
        return None
    return Line(ball, pocket, ghost, heading, length, slack / max(length, 2 * DIAMETER))


def _straight_lines(balls: Balls, ball: int) -> Iterator[Line]:
    return filter(None, (straight_line(balls, ball, pocket) for pocket in range(len(POCKETS))))


def _lines_ahead(seen: Seen, balls: Balls, angle: int) -> Iterator[Line]:
    """Of the balls that the cue points at, or nearly."""
    cue = balls[CUE]
    for ball in seen["callable"] or seen["targets"]:
        spot = balls[ball]
        assert cue and spot
        heading, length = toward(cue, spot)
        if apart(angle, bearing(*heading)) < 1.6 * RADIAN * DIAMETER / length + WIDEST:
            yield from _straight_lines(balls, ball)
            yield from bank_lines(balls, ball)
