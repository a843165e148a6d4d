"""The 7-foot table, and where balls may lie on it. Lengths are in tenths of a millimetre.

X runs from the head cushion to the foot cushion, and Y to the left of one who looks that way.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple, Union

from .angles import direction

Spot = tuple[int, int]
Point = tuple[float, float]
Balls = tuple[Union[Spot, None], ...]  # by number; None for a ball that is down

METRE = 10_000
LENGTH, WIDTH = 19_812, 9_906  # between the cushions' noses
RADIUS = 285.75
DIAMETER = 2 * RADIUS
HEAD_STRING = LENGTH // 4
HEAD_SPOT = (HEAD_STRING, WIDTH // 2)
FOOT_SPOT = (LENGTH - HEAD_STRING, WIDTH // 2)
CUSHION_DEPTH = 508
CORNER_MOUTH, SIDE_MOUTH = 1_180, 1_370
CORNER_CUT, SIDE_CUT = 14_200, 10_400  # the angle between a cushion's nose and its jaw
CORNER_SHELF, SIDE_SHELF = 398, 44  # the cloth between a mouth and its hole
CORNER_HOLE, SIDE_HOLE = 620, 645  # radii

CUE, EIGHT, BALLS = 0, 8, 16
SOLIDS, STRIPES = "solids", "stripes"
GROUPS = {SOLIDS: tuple(range(1, 8)), STRIPES: tuple(range(9, 16))}


class Pocket(NamedTuple):
    """A ball drops once its centre is over the hole."""

    x: float
    y: float
    radius: float
    mouth: Point  # midway between the tips of the jaws
    inward: Point  # the unit vector from the mouth to the hole
    width: float  # of the mouth


class Edge(NamedTuple):
    """A straight piece of cushion: its start, its unit vector and its length."""

    x: float
    y: float
    along_x: float
    along_y: float
    length: float


_DIAGONAL = sqrt(0.5)
_TIP = CORNER_MOUTH * _DIAGONAL  # from a corner of the bed to the tip of a jaw


def _pocket(column: int, row: int) -> Pocket:
    x, y, out_x, out_y = column * LENGTH / 2, row * WIDTH, column - 1, 2 * row - 1
    if out_x:
        mouth = (x - out_x * _TIP / 2, y - out_y * _TIP / 2)
        inward = (out_x * _DIAGONAL, out_y * _DIAGONAL)
        store, hole, width = CORNER_SHELF, CORNER_HOLE, CORNER_MOUTH
    else:
        mouth, inward, store, hole, width = (x, y), (0, out_y), SIDE_SHELF, SIDE_HOLE, SIDE_MOUTH
    depth = store + hole
    centre = (mouth[0] + depth * inward[0], mouth[1] + depth * inward[1])
    return Pocket(*centre, hole, mouth, inward, width)


def _outline(start: float, start_cut: int, end: float, end_cut: int) -> list[Point]:
    """A cushion's four corners, as (along its nose, behind its nose)."""
    first, last = (CUSHION_DEPTH * x / y for x, y in map(direction, (start_cut, end_cut)))
    return [(start + first, CUSHION_DEPTH), (start, 0), (end, 0), (end - last, CUSHION_DEPTH)]


def _edge(start: Point, end: Point) -> Edge:
    x, y = end[0] - start[0], end[1] - start[1]
    length = sqrt(x * x + y * y)
    return Edge(*start, x / length, y / length, length)


# 0, 1, 2 from head to foot along Y = 0, and 3, 4, 5 likewise along the other side.
POCKETS = tuple(_pocket(column, row) for row in range(2) for column in range(3))

_SIDE = _outline(_TIP, CORNER_CUT, (LENGTH - SIDE_MOUTH) / 2, SIDE_CUT)
_END = _outline(_TIP, CORNER_CUT, WIDTH - _TIP, CORNER_CUT)
# Each runs from the back of a jaw to its tip, along the nose, and to the back of the other jaw.
CUSHIONS: tuple[list[Point], ...] = (
    [(along, -behind) for along, behind in _SIDE],
    [(LENGTH - along, -behind) for along, behind in _SIDE],
    [(along, WIDTH + behind) for along, behind in _SIDE],
    [(LENGTH - along, WIDTH + behind) for along, behind in _SIDE],
    [(-behind, along) for along, behind in _END],
    [(LENGTH + behind, along) for along, behind in _END],
)
NOSES = tuple(_edge(corners[1], corners[2]) for corners in CUSHIONS)
JAWS = tuple(_edge(corners[at], corners[at + 1]) for corners in CUSHIONS for at in (0, 2))


def group_of(ball: int) -> str | None:
    return None if ball in (CUE, EIGHT) else SOLIDS if ball < EIGHT else STRIPES


def on_cloth(x: float, y: float) -> bool:
    """Whether a ball can lie here, clear of every cushion and hole."""
    if RADIUS <= x <= LENGTH - RADIUS and RADIUS <= y <= WIDTH - RADIUS:
        return True
    if not (-RADIUS < x < LENGTH + RADIUS and -RADIUS < y < WIDTH + RADIUS):
        return False
    for start_x, start_y, along_x, along_y, length in (*NOSES, *JAWS):
        along = min(max((x - start_x) * along_x + (y - start_y) * along_y, 0), length)
        if _within(x - start_x - along * along_x, y - start_y - along * along_y, RADIUS):
            return False
    return not any(_within(x - hole.x, y - hole.y, hole.radius) for hole in POCKETS)


def _within(x: float, y: float, reach: float) -> bool:
    return x * x + y * y < reach * reach


def in_the_way(balls: Sequence[Sequence[int] | None], ball: int, x: int, y: int) -> int | None:
    """Another ball that `ball` would overlap here."""
    for other, spot in enumerate(balls):
        if spot and -DIAMETER < spot[0] - x < DIAMETER and other != ball:  # noqa: SIM102
            if _within(spot[0] - x, spot[1] - y, DIAMETER):
                return other
    return None


def fits(balls: Sequence[Sequence[int] | None], ball: int, x: int, y: int) -> bool:
    return on_cloth(x, y) and in_the_way(balls, ball, x, y) is None


def around(x: int, y: int, step: int = 1, rings: int | None = None) -> Iterator[Spot]:
    """A spot, and then ever wider squares of spots around it: by default, over the whole table."""
    yield (x, y)
    for ring in range(step, (LENGTH if rings is None else rings * step) + 1, step):
        for along in range(-ring, ring, step):
            yield from (
                (x - ring, y - along),
                (x + ring, y + along),
                (x + along, y - ring),
                (x - along, y + ring),
            )


def moved(balls: Balls, ball: int, spot: Spot | None) -> Balls:
    return (*balls[:ball], spot, *balls[ball + 1 :])
