"""Where the two balls go after the contact, read from the simulation that will play the shot."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ...engines.billiards.simulation import BALL, POCKET, Run
from ...engines.billiards.table import CUE, METRE, RADIUS, Balls, Point
from .free_cloth import distance

# By the guide's setting: how far the ball that is hit is followed, and the cue ball.
REACHES = {"long": (math.inf, 14 * RADIUS), "short": (6 * RADIUS, 4 * RADIUS), "none": (0.0, 0.0)}
EVENTS = 12  # simulated past the contact, which bounds a frame's work in a cluster
PACK, BESIDE = 3, 2.05 * RADIUS  # so many balls so near to the one that is hit, counting itself
CURVE_STEPS = 5
MOST_POINTS = CURVE_STEPS + 2  # of a path


class Onward(NamedTuple):
    """Each path ends where its ball next meets something, or stops, or is out of reach."""

    ball: tuple[Point, ...] = ()
    cue: tuple[Point, ...] = ()


def onward(run: Run, guide: str, hurried: bool = False) -> Onward:
    """Go on with a run that has had its first impact. In a hurry, a pack is not worked through."""
    (ball_reach, cue_reach), first = REACHES[guide], run.impacts[0]
    if not ball_reach or first.kind == POCKET:
        return Onward()
    hit = (first.ball or first.other) if first.kind == BALL else CUE
    if hurried and hit != CUE and _in_pack(run.before, hit):
        return Onward()
    for _ in islice(run.events, EVENTS):
        if _next_impact(run, hit) is not None and _next_impact(run, CUE) is not None:
            break
    if hit == CUE:
        return Onward(cue=_path(run, CUE, ball_reach))
    return Onward(_path(run, hit, ball_reach), _path(run, CUE, cue_reach))


def straightened(line: Sequence[Point], slack: float) -> Sequence[Point]:
    """Without the points that lie within `slack` of what is left."""
    if len(line) < 3:
        return line
    start, end = complex(*line[0]), complex(*line[-1])
    gaps = [distance(complex(*at), (start, end)) for at in line]
    far = gaps.index(max(gaps))
    if gaps[far] <= slack:
        return line[0], line[-1]
    return *straightened(line[: far + 1], slack)[:-1], *straightened(line[far:], slack)


def _in_pack(balls: Balls, ball: int) -> bool:
    hit = balls[ball] or ()
    return sum(math.dist(hit, spot) < BESIDE for spot in balls[CUE + 1 :] if spot) >= PACK


def _next_impact(run: Run, ball: int) -> float | None:
    for time, kind, _, one, other in run.impacts[1:]:
        if one == ball or (kind == BALL and other == ball):
            return time
    return None


def _path(run: Run, ball: int, reach: float) -> tuple[Point, ...]:
    """From the ball's edge, so that the line is not drawn across it."""
    start, end = run.impacts[0].time, _next_impact(run, ball) or run.time
    # The ball slides along a curve, and from then on rolls straight.
    slid = min([end, *(leg[0] for leg in run.legs[ball] if leg[0] > start)])
    times = [start + (slid - start) * step / CURVE_STEPS for step in range(CURVE_STEPS + 1)]
    places = [complex(*run.motion(ball, time)[:2]) * METRE for time in (*times, end)]
    kept, gone = [], 0.0
    for here, there in zip(places, places[1:]):
        length = abs(there - here)
        if gone <= RADIUS < gone + length:
            kept.append(here + (there - here) * (RADIUS - gone) / length)
        if gone + length >= reach:
            kept.append(here + (there - here) * (reach - gone) / length)
            break
        if kept:
            kept.append(there)
        gone += length
    return tuple((place.real, place.imag) for place in kept)
