"""Where the dice and the cube lie in a view."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...engines.core import View
from ...engines.tawli.board import to_play
from ...engines.tawli.state import ANSWER, Seen
from ..geometry import Point
from .scene import Lie, Scene

TILTS = (-0.1, 0.07, -0.04, 0.11)
SPACING = 1.14  # from one die's middle to the next, in dice
RESTING_CUBE = 0.62  # its scale


class Die(NamedTuple):
    seat: int
    face: int  # 0 until it is rolled
    x: float
    y: float
    scale: float = 1
    angle: float = 0
    spent: bool = False


def _row(seat: int, faces: Sequence[int], places: Sequence[Point], scale: float) -> list[Die]:
    return [Die(seat, face, *at, scale, tilt) for face, at, tilt in zip(faces, places, TILTS)]


def name_size(scene: Scene) -> float:
    return scene.reading.text(max(14, scene.size * 0.42))


def _above_name(scene: Scene) -> float:
    return scene.gap - name_size(scene) * 1.7


def name_below(scene: Scene) -> bool:
    """Whether a roll's name has a line under the dice. Else it follows them, a word to a line."""
    return scene.lie is Lie.UPRIGHT and _above_name(scene) > scene.die


def _named_row(scene: Scene, seat: int, faces: Sequence[int]) -> tuple[list[Die], Point | None]:
    """The name is left out where it would make the dice too small."""
    count, text, below = len(faces), name_size(scene), name_below(scene)
    # A double's name is one long word, and any other's is two short ones.
    across, down = (4.3, 1.7) if count == 4 else (3.3, 2.9)
    name = 0 if below else text * (down if scene.sideways else across)
    room, step = scene.pitch * 5.9, scene.die * SPACING
    if room - name < count * step * (0.7 if count == 4 else 0.9):
        name = 0
    scale = min(1, (room - name) / count / step)
    if below:
        scale = min(scale, _above_name(scene) / step)
    *places, name_at = scene.lane(seat, [step * scale] * count + [name])
    if not below:
        return _row(seat, faces, places, scale), name_at if name else None
    x, y = scene.half(seat).centre
    raised = [(at[0], y - text * 0.85) for at in places]
    return _row(seat, faces, raised, scale), (x, y + step * scale / 2)


def unthrown(scene: Scene, seat: int) -> tuple[list[Die], Point | None]:
    return _named_row(scene, seat, (0, 0))


def roll(
    scene: Scene, seat: int, dice: Sequence[int], left: Sequence[int] | None = None
) -> tuple[list[Die], Point | None]:
    """A double lies as four dice, and those not `left` are spent. Also the place for its name."""
    faces = to_play(tuple(dice))
    row, name_at = _named_row(scene, seat, faces)
    unspent = list(faces if left is None else left)
    for at in reversed(range(len(row))):
        if row[at].face in unspent:
            unspent.remove(row[at].face)
        else:
            row[at] = row[at]._replace(spent=True)
    return row, name_at


def pair(scene: Scene, seat: int, faces: Sequence[int], scale: float = 1) -> list[Die]:
    return _row(seat, faces, scene.lane(seat, [scene.die * SPACING * scale] * 2), scale)


def opening(scene: Scene, faces: Sequence[int]) -> list[Die]:
    """Each seat's one die, on its own half."""
    return [Die(s, face, *scene.half(s).centre, 1.1, TILTS[s]) for s, face in enumerate(faces)]


def cube(scene: Scene, view: View[Seen]) -> tuple[Point, float]:
    """Its place and its scale. An offered cube lies before the seat that must answer."""
    if view.table["phase"] == ANSWER and view.turn is not None:
        return scene.half(view.turn).centre, 1
    return scene.cube(view.table["owner"]), RESTING_CUBE


def cube_face(seen: Seen) -> int:
    return seen["cube"] * (2 if seen["phase"] == ANSWER else 1)
