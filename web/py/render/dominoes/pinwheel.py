"""Where the tiles lie once the spinner's arms are open, in units of half a tile.

Each arm runs straight out, turns aside, and winds to and fro in a quarter of the table that is
its own. So no two arms can meet, and a tile's place depends only on those before it in its arm.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...engines.dominoes.layout import Layout
from ...engines.dominoes.tiles import Tile
from ..geometry import Point
from .snake import Place

OUTWARD = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
CLEAR = 2  # a row that runs back stops this far from the next arm's middle


class Plan(NamedTuple):
    reaches: tuple[float, ...]  # how far each arm runs before it turns, in the order of ENDS
    spin: int  # 1 turns every arm clockwise, and -1 the other way


class Joint(NamedTuple):
    """Where an open end's mark touches its tile, and the way from there to the mark."""

    tip: Point
    way: Point


class _Laid(NamedTuple):
    """A tile in its arm's own frame: so far `out` from the spinner, and so far `aside`."""

    out: float
    aside: float
    heading: int  # outward 1, back -1, or 0 if it points aside
    crosswise: bool = False  # a double, across its row


def pinwheel(layout: Layout, plan: Plan) -> tuple[list[Place], dict[str, Joint]]:
    assert layout.spinner
    at = layout.line.index(layout.spinner)
    arms = {
        "left": tuple(tile[::-1] for tile in reversed(layout.line[:at])),
        "right": layout.line[at + 1 :],
        "up": layout.up,
        "down": layout.down,
    }
    places, joints = [Place(0, 0, True, layout.spinner)], {}
    for (side, tiles), reach in zip(arms.items(), plan.reaches):
        placed, joints[side] = _arm(side, tiles, reach, plan.spin)
        places += placed
    return places, joints


@lru_cache(maxsize=256)
def _arm(side: str, tiles: tuple[Tile, ...], reach: float, spin: int) -> tuple[list[Place], Joint]:
    x, y = OUTWARD[side]

    def turned(out: float, aside: float) -> Point:
        return (out * x - aside * y * spin, out * y + aside * x * spin)

    start = 0.5 if x else 1.0
    laid, places = _wind(tiles, start, reach), []
    for tile, each in zip(tiles, laid):
        way = turned(each.heading, 0) if each.heading and not each.crosswise else turned(0, 1)
        faces = tile if sum(way) > 0 else tile[::-1]
        places.append(Place(*turned(each.out, each.aside), not way[0], faces))
    tip, way = _joint(laid[-1], reach) if laid else ((start, 0), (1, 0))
    return places, Joint(turned(*tip), turned(*way))


def _wind(tiles: Sequence[Tile], start: float, reach: float) -> list[_Laid]:
    """Rows lie two units apart, joined by a tile that points aside."""
    laid: list[_Laid] = []
    edge, row, heading = start, 0.0, 1

    def room(length: int) -> bool:
        return edge + length <= reach if heading > 0 else edge - length >= CLEAR

    for inner, outer in tiles:
        last = laid[-1] if laid else _Laid(0, 0, 1)
        if (
            inner == outer
            and last.heading
            and room(1)
            and not _crowded(laid, edge + heading / 2, row)
        ):
            laid.append(_Laid(edge + heading / 2, row, heading, crosswise=True))
            edge += heading
        elif room(2):
            laid.append(_Laid(edge + heading, row, heading))
            edge += 2 * heading
        elif last.heading:
            laid.append(_Laid(edge - heading / 2, row + 1.5 + last.crosswise / 2, 0))
            edge, row, heading = edge - heading, laid[-1].aside + 0.5, -heading
        else:  # the quarter is too narrow for a row
            laid.append(last._replace(aside=last.aside + 2))
            row += 2
    return laid


def _crowded(laid: Sequence[_Laid], out: float, row: float) -> bool:
    """Whether a double across this row would touch one across the row before."""
    return any(
        each.crosswise and row - each.aside <= 2 and abs(each.out - out) < 1.5 for each in laid
    )


def _joint(last: _Laid, reach: float) -> tuple[Point, Point]:
    """Straight on in the first row. Later it stands aside, where the quarter is still empty."""
    half = 0.5 if last.crosswise else 1.0
    if not last.heading:
        return (last.out, last.aside + 1), (0, 1)
    if not last.aside and last.out + half + 2 <= reach:
        return (last.out + half, 0), (1, 0)
    return (last.out + last.heading * (half - 0.5), last.aside + 1.5 - half), (0, 1)
