"""The line fitted to an area, with a numbered mark at each open end."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from ...engines.dominoes.tiles import SIDES, Tile, name, upright
from ..geometry import Box, Point, between
from .pose import Pose
from .snake import Place, snake

REACHES = [halves / 2 for halves in range(6, 23)]
SHRUNK = 0.92  # tiles must shrink by this much before other reaches are tried again
WORTH_MOVING = 1.15
SMALLEST = 4  # px
POINTER = 1.3  # from a mark's middle to its tip, in radii
UNMATCHED = 7  # a number that no tile has


class End(NamedTuple):
    """The mark of an open end."""

    number: int
    tip: Point  # where it touches the tile
    way: Point  # from the tile outward, of length 1
    radius: float

    @property
    def centre(self) -> Point:
        far = self.radius * POINTER
        return (self.tip[0] + self.way[0] * far, self.tip[1] + self.way[1] * far)

    @property
    def box(self) -> Box:
        return Box.around(*self.centre, 2 * self.radius, 2 * self.radius)

    def toward(self, goal: End, share: float) -> End:
        return goal._replace(tip=between(self.tip, goal.tip, share))


class Line(NamedTuple):
    poses: dict[str, Pose]
    ends: dict[str, End]


class Space(NamedTuple):
    """What a line must fit."""

    width: float
    height: float
    largest: float  # the unit that tiles never pass
    radius: float  # of the ends' marks, which never shrink


def reach_for(tiles: Sequence[Tile], origin: int, sides: Sequence[str], space: Space) -> float:
    """How far the rows run. `sides` are the ends that tiles were laid at, in order.

    Short rows keep a short line large. They are laid anew only when that makes the tiles much
    larger, so that a player seldom has to find the line again.
    """
    return _reach(tuple(tiles), origin, tuple(sides), space)[0]


@lru_cache(maxsize=64)
def _reach(
    tiles: tuple[Tile, ...], origin: int, sides: tuple[str, ...], space: Space
) -> tuple[float, float]:
    """The reach, and the unit that it gave when it was last compared with the others."""
    reach, compared = max(REACHES[0], int(space.width / space.largest) / 2), space.largest
    if len(tiles) < 2:
        return reach, compared
    if sides and sides[-1] == "left" and origin:
        reach, compared = _reach(tiles[1:], origin - 1, sides[:-1], space)
    elif sides and origin < len(tiles) - 1:
        reach, compared = _reach(tiles[:-1], origin, sides[:-1], space)

    def unit(reach: float) -> float:
        return unit_for(*_laid(tiles, origin, reach, space.radius), space)

    if unit(reach) < compared * SHRUNK:
        best = max(REACHES, key=unit)
        reach = best if unit(best) > unit(reach) * WORTH_MOVING else reach
        compared = unit(reach)
    return reach, compared


def fit(tiles: Sequence[Tile], origin: int, reach: float, space: Space, centre: Point) -> Line:
    """With the tiles as large as the space allows."""
    if not tiles:
        return Line({}, {})
    places, ends = _laid(tiles, origin, reach, space.radius)
    return centred(places, dict(zip(SIDES, ends)), space, centre)


def centred(
    places: Sequence[Place], open_ends: dict[str, End], space: Space, centre: Point
) -> Line:
    """From units of half a tile to px."""
    ends = list(open_ends.values())
    unit = unit_for(places, ends, space)

    def shift(axis: int) -> float:
        edges = [units * unit + px for units, px in _edges(places, ends, axis)]
        return centre[axis] - (min(edges) + max(edges)) / 2

    x, y = shift(0), shift(1)
    poses = (Pose(x + p.x * unit, y + p.y * unit, unit, p.upright, p.faces) for p in places)
    marks = (end._replace(tip=(x + end.tip[0] * unit, y + end.tip[1] * unit)) for end in ends)
    names = (name(upright(place.faces)) for place in places)
    return Line(dict(zip(names, poses)), dict(zip(open_ends, marks)))


def _laid(
    tiles: Sequence[Tile], origin: int, reach: float, radius: float
) -> tuple[list[Place], list[End]]:
    """In units of half a tile."""
    more = [(UNMATCHED, tiles[0][0]), *tiles, (tiles[-1][1], UNMATCHED)]
    before, *places, after = snake(more, origin + 1, reach)
    return places, [_end(places[0], before, radius), _end(places[-1], after, radius)]


def _edges(places: Sequence[Place], ends: Sequence[End], axis: int) -> list[tuple[float, float]]:
    """Where the line may begin or stop along an axis: so many units, and so many px further."""
    halves = [(p.y if axis else p.x, 1 if p.upright == axis else 0.5) for p in places]
    first, last = min(at - half for at, half in halves), max(at + half for at, half in halves)
    marks = [(e.tip[axis], (e.way[axis] * POINTER + s) * e.radius) for e in ends for s in (-1, 1)]
    return [(first, 0), (last, 0), *marks]


def unit_for(places: Sequence[Place], ends: Sequence[End], space: Space) -> float:
    limits = (
        (length - (far_px - near_px)) / (far - near)
        for axis, length in enumerate((space.width, space.height))
        for (near, near_px), (far, far_px) in permutations(_edges(places, ends, axis), 2)
        if far > near
    )
    return max(SMALLEST, min(space.largest, *limits))


def _end(last: Place, following: Place, radius: float) -> End:
    """The mark stands where the next tile would join."""
    half = 0.5 if following.faces[0] == UNMATCHED else -0.5
    x = following.x + (0 if following.upright else half)
    y = following.y + (half if following.upright else 0)
    beside = abs(x - last.x) > last.size[0] / 2
    way = (math.copysign(1, x - last.x), 0.0) if beside else (0.0, math.copysign(1, y - last.y))
    return End(min(following.faces), (x - way[0] / 2, y - way[1] / 2), way, radius)
