"""The guide while a player aims: straight strokes and a ring, each an element that is moved."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from ...engines.billiards.aim import Aim
from ..canvas import Box, Point
from .layout import Bed
from .onward import MOST_POINTS, Onward, straightened
from .overlay import ASIDE, Overlay, Piece, add, shift
from .painter import FAINT, aim_line

STROKE = Box(0, -1, 100, 2)  # px, before it is stretched
BEND = 0.25  # px by which a line may be straightened


class _Strokes:
    def __init__(self, overlay: Overlay, parent: Any, most: int, opacity: float) -> None:
        self._overlay, self._opacity = overlay, opacity
        self._pieces = [Piece(add(parent, "piece stroke", STROKE)) for _ in range(most)]
        self._used = 0

    def put(self, transforms: list[str]) -> None:
        self._used = max(self._used, len(transforms))
        for piece, transform in zip_longest(self._pieces[: self._used], transforms):
            self._overlay.put(piece, transform or ASIDE, self._opacity)


class Guide:
    def __init__(self, overlay: Overlay, parent: Any, bed: Bed, pen: float) -> None:
        self._overlay, self._bed, self._pen = overlay, bed, pen
        self._element, self._colour = add(parent, ""), ""
        ring = add(self._element, "piece ring", Box.around(0, 0, 2 * bed.radius, 2 * bed.radius))
        ring.style.boxShadow = f"inset 0 0 0 {pen}px"
        self._ring = Piece(ring)
        self._faint = _Strokes(overlay, self._element, MOST_POINTS - 1, int(FAINT, 16) / 255)
        self._bright = _Strokes(overlay, self._element, MOST_POINTS, 1)

    def put(self, ball: Point, aim: Aim, onward: Onward, colour: str) -> None:
        if colour != self._colour:
            self._element.style.color = self._colour = colour
        self._overlay.put(self._ring, shift(*self._bed.point(*aim.ghost)) if aim.legal else ASIDE)
        self._faint.put(self._strokes(onward.cue))
        self._bright.put(self._strokes(aim_line(ball, aim)) + self._strokes(onward.ball))

    def _strokes(self, line: Sequence[Point]) -> list[str]:
        bed, thick, strokes = self._bed, self._pen / STROKE.height, []
        points = [bed.point(*at) for at in straightened(line, BEND / bed.scale)]
        for (x, y), (to_x, to_y) in zip(points, points[1:]):
            angle, length = math.atan2(to_y - y, to_x - x), math.hypot(to_x - x, to_y - y)
            stretch = f"scale({length / STROKE.width:.4f},{thick:.2f})"
            strokes.append(f"{shift(x, y)}rotate({angle:.5f}rad){stretch}")
        return strokes
