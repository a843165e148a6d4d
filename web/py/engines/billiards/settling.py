"""From where the physics leaves the balls to whole units, with nothing overlapping.

Like the physics, it uses only + − × ÷ and `sqrt`, so that every Python gives the same spots.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import sqrt

from .table import (
    DIAMETER,
    JAWS,
    LENGTH,
    NOSES,
    POCKETS,
    RADIUS,
    WIDTH,
    Balls,
    Point,
    Spot,
    around,
    fits,
)

REACH = 10  # 1 mm: the furthest that settling moves a ball
# Rounding brings two balls at most √2 closer. Where a cluster has no room for that, less may do.
GAPS = (1.5, 0.7, 0.3)
SWEEPS = 60
SPREAD = REACH - 2  # how far easing may move a ball, leaving 2 for the rounding

Stops = Mapping[int, Point]  # where balls stopped, by number


def rounded(still: Balls, stops: Stops) -> Balls | None:
    """Each ball in turn on the first free spot, unless one of those is out of reach."""
    lying = list(still)
    for ball, stop in stops.items():
        spots = around(round(stop[0]), round(stop[1]), rings=REACH)
        spot = next((spot for spot in spots if fits(lying, ball, *spot)), None)
        if spot is None or not within_reach(spot, stop):
            return None
        lying[ball] = spot
    return tuple(lying)


def eased(still: Balls, stops: Stops) -> Balls:
    """For a cluster too tight to be rounded ball by ball: all make room together."""
    places = {ball: spot for ball, spot in enumerate(still) if spot} | dict(stops)
    for gap in GAPS:
        parted = _parted(places, gap)
        lying = rounded((None,) * len(still), parted)
        if lying and all(within_reach(s, places[ball]) for ball, s in enumerate(lying) if s):
            return lying
    # No known shot reaches this line, but every shot must leave a playable table.
    return pushed_out(still, stops)


def pushed_out(still: Balls, stops: Stops) -> Balls:
    """Each ball in turn on the first free spot, however far. The first release always did this."""
    lying = list(still)
    for ball, (x, y) in stops.items():
        lying[ball] = _first_free(lying, ball, round(x), round(y))
    return tuple(lying)


def within_reach(spot: Point, stop: Point) -> bool:
    x, y = spot[0] - stop[0], spot[1] - stop[1]
    return x * x + y * y <= REACH * REACH


def _parted(places: Stops, gap: float) -> dict[int, Point]:
    """Move balls `gap` apart, and half that from cushions, but none further than `SPREAD`."""
    at = dict(sorted(places.items()))
    near = DIAMETER + gap + 2 * SPREAD
    pairs = [(a, b) for a, b in combinations(at, 2) if _way(at[a], at[b])[2] < near]
    for _ in range(SWEEPS):
        was = dict(at)
        for a, b in pairs:
            x, y, apart = _way(at[a], at[b])
            if (push := (DIAMETER + gap - apart) / 2) > 0.01:
                at[a] = (at[a][0] - x * push, at[a][1] - y * push)
                at[b] = (at[b][0] + x * push, at[b][1] + y * push)
        for ball, place in at.items():
            for wall, reach in _walls(place):
                x, y, apart = _way(wall, place)
                if (push := reach + gap / 2 - apart) > 0.01:
                    place = (place[0] + x * push, place[1] + y * push)
            x, y, strayed = _way(places[ball], place)
            over = max(0.0, strayed - SPREAD)
            at[ball] = (place[0] - x * over, place[1] - y * over)
        if at == was:
            break
    return at


def _way(start: Point, end: Point) -> tuple[float, float, float]:
    """The unit vector and the distance."""
    x, y = end[0] - start[0], end[1] - start[1]
    length = sqrt(x * x + y * y)
    return (x / length, y / length, length) if length else (0.0, 0.0, 0.0)


def _walls(place: Point) -> Iterator[tuple[Point, float]]:
    """The nearest point of each cushion and hole, and how far a ball keeps from it."""
    x, y = place
    if RADIUS + 1 < x < LENGTH - RADIUS - 1 and RADIUS + 1 < y < WIDTH - RADIUS - 1:
        return
    for start_x, start_y, along_x, along_y, length in (*NOSES, *JAWS):
        along = min(max((x - start_x) * along_x + (y - start_y) * along_y, 0), length)
        yield (start_x + along * along_x, start_y + along * along_y), RADIUS
    for hole in POCKETS:
        yield (hole.x, hole.y), hole.radius


def _first_free(lying: Sequence[Spot | None], ball: int, x: int, y: int) -> Spot:
    """The first spot of `around(x, y)` that fits, without trying those deep inside something."""
    if fits(lying, ball, x, y):
        return (x, y)
    for ring in range(1, LENGTH):
        found = []
        for side in range(4):
            along = -ring
            while along < ring:
                off_x, off_y = ((-ring, -along), (ring, along), (along, -ring), (-along, ring))[
                    side
                ]
                spot = (x + off_x, y + off_y)
                if fits(lying, ball, *spot):
                    found.append((along, side, spot))
                    break
                along += max(1, int(_depth(lying, spot)))
        if found:
            return min(found)[2]
    raise AssertionError("sixteen balls cannot cover the table")


def _depth(lying: Sequence[Spot | None], spot: Spot) -> float:
    """How deep the spot lies inside an obstacle: no free spot is nearer than this."""
    x, y = spot
    things = (*((other, DIAMETER) for other in lying if other), *_walls(spot))
    outside = max(-x, x - LENGTH, -y, y - WIDTH) - RADIUS
    return max(outside, *(reach - _way(thing, spot)[2] for thing, reach in things), 0.0)
