"""Where the dice and the cube lie in a view."""

from __future__ import annotations

from collections.abc import Sequence

from ....engines.core import View
from ....engines.tawli.board import to_play
from ....engines.tawli.state import ANSWER, Seen
from ....render.canvas import Point
from ....render.tawli.painter import NAME_WIDTH, Die
from ....render.tawli.scene import Scene

TILTS = (-0.1, 0.07, -0.04, 0.11)


def _row(seat: int, faces: Sequence[int], places: Sequence[Point], scale: float) -> list[Die]:
    return [Die(seat, face, *at, scale, tilt) for face, at, tilt in zip(faces, places, TILTS)]


def roll(
    scene: Scene, seat: int, dice: Sequence[int], left: Sequence[int] | None = None
) -> tuple[list[Die], Point]:
    """A double lies as four dice, and those not `left` are spent. Also the place for its name."""
    faces = to_play(tuple(dice))
    scale = 1 if len(faces) == 2 else 0.82
    name = scene.size * (NAME_WIDTH + 0.15 if not scene.upright else 1.5)
    *places, name_at = scene.lane(seat, [scene.size * 1.25 * scale] * len(faces) + [name])
    row, unspent = _row(seat, faces, places, scale), list(faces if left is None else left)
    for at in reversed(range(len(row))):
        if row[at].face in unspent:
            unspent.remove(row[at].face)
        else:
            row[at] = row[at]._replace(spent=True)
    return row, name_at


def pair(scene: Scene, seat: int, faces: Sequence[int], scale: float = 1) -> list[Die]:
    return _row(seat, faces, scene.lane(seat, [scene.size * 1.25 * scale] * 2), scale)


def opening(scene: Scene, faces: Sequence[int]) -> list[Die]:
    """Each seat's one die, on its own half."""
    return [Die(s, face, *scene.half(s).centre, 1.1, TILTS[s]) for s, face in enumerate(faces)]


def cube(scene: Scene, view: View[Seen]) -> tuple[Point, float]:
    """Its place and its scale. An offered cube lies before the seat that must answer."""
    if view.table["phase"] == ANSWER and view.turn is not None:
        return scene.half(view.turn).centre, 1
    return scene.cube(view.table["owner"]), 0.62


def cube_face(seen: Seen) -> int:
    return seen["cube"] * (2 if seen["phase"] == ANSWER else 1)
