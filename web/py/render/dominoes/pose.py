"""A tile's place on the canvas, at rest or in flight."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...engines.dominoes.tiles import Tile
from ..geometry import Box, mix


class Pose(NamedTuple):
    x: float
    y: float
    unit: float  # half a tile's length
    upright: bool = True
    faces: Tile | None = None  # None lies face down
    turn: float = 0  # radians still to turn, in flight

    @property
    def box(self) -> Box:
        width, height = (1, 2) if self.upright else (2, 1)
        return Box.around(self.x, self.y, width * self.unit, height * self.unit)

    def toward(self, goal: Pose, share: float) -> Pose:
        turn = (goal.heading - self.heading + math.pi) % math.tau - math.pi
        return goal._replace(
            x=mix(self.x, goal.x, share),
            y=mix(self.y, goal.y, share),
            unit=mix(self.unit, goal.unit, share),
            turn=-turn * (1 - share),
        )

    @property
    def heading(self) -> float:
        """The direction from the higher end to the lower."""
        flipped = self.faces is not None and self.faces[0] < self.faces[1]
        return math.pi / 2 * self.upright + math.pi * flipped
