"""Points and boxes, in CSS pixels. They need no browser."""

from __future__ import annotations

import math
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> Box:
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def centre(self) -> Point:
        return (self.x + self.width / 2, self.y + self.height / 2)

    def inset(self, by: float) -> Box:
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def distance(self, x: float, y: float) -> float:
        """From a point to the box; 0 inside it."""
        across = max(self.x - x, 0, x - self.x - self.width)
        return math.hypot(across, max(self.y - y, 0, y - self.y - self.height))


def mix(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def between(start: Point, end: Point, share: float) -> Point:
    return (mix(start[0], end[0], share), mix(start[1], end[1], share))
