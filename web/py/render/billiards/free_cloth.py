"""Room on the cloth for the balls' tags and for the close-up. Places are in the table's units."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Sequence

from ...engines.billiards.table import LENGTH, RADIUS, WIDTH, Point

Lying = Sequence[Sequence[int] | None]
Stretch = tuple[complex, complex]
GRID = (13, 6)  # of places for the close-up
TAG_TURNS = [cmath.rect(1, math.tau * n / 12) for n in (0, 6, 3, 9, 1, 11, 5, 7, 2, 10, 4, 8)]


def tags(balls: Lying, tagged: Iterable[int], radius: float) -> dict[int, Point]:
    """Each lies clear of the rest and nearest to its own ball. A ball hemmed in gets none."""
    lying = {ball: complex(*spot) for ball, spot in enumerate(balls) if spot}
    away, placed = 1.35 * RADIUS + radius, dict[int, complex]()
    for ball in tagged:
        others = [at for other, at in lying.items() if other != ball]
        for at in (lying[ball] + turn * away for turn in TAG_TURNS):
            if (
                radius <= at.real <= LENGTH - radius
                and radius <= at.imag <= WIDTH - radius
                and all(abs(at - other) > away + RADIUS / 2 for other in others)
                and all(abs(at - tag) > 2 * radius for tag in placed.values())
            ):
                placed[ball] = at
                break
    return {ball: (at.real, at.imag) for ball, at in placed.items()}


def distance(at: complex, stretch: Stretch) -> float:
    start, end = stretch
    along = min(max(((at - start) / (end - start)).real, 0), 1) if end != start else 0
    return abs(at - start - along * (end - start))


class Places:
    """For a disc over the cloth, while the balls lie as they do."""

    def __init__(self, things: Iterable[Sequence[float]], radius: float) -> None:
        """`things` are the balls and their tags."""
        self._clearance = radius + 1.5 * RADIUS
        lying = [complex(*thing) for thing in things]
        (columns, rows), edge = GRID, radius + RADIUS / 2
        step_x, step_y = (LENGTH - 2 * edge) / (columns - 1), (WIDTH - 2 * edge) / (rows - 1)
        grid = [
            complex(edge + x * step_x, edge + y * step_y)
            for x in range(columns)
            for y in range(rows)
        ]
        self._covers = {at: sum(abs(at - it) < self._clearance for it in lying) for at in grid}
        self._last: complex | None = None

    def find(self, lines: Iterable[Sequence[Point]], near: Point, may_cover: bool) -> Point | None:
        """Off all the lines, of which the first starts at the cue ball.

        It stays where it was for as long as it can, so as not to jump.
        """
        points = ([complex(*point) for point in line] for line in lines)
        stretches = [stretch for line in points for stretch in zip(line, line[1:])]

        def clear(at: complex) -> bool:
            return all(distance(at, stretch) > self._clearance for stretch in stretches)

        def rank(at: complex) -> tuple[int, bool, float]:
            """Best away from the cue ball, and not where the cue's next turn would dislodge it."""
            by_cue = abs(at - stretches[0][0]) < 1.6 * self._clearance
            return covers[at], by_cue, abs(abs(at - goal) - 2.5 * self._clearance)

        covers, last, goal = self._covers, self._last, complex(*near)
        if last is None or (covers[last] and not may_cover) or not clear(last):
            offered = [at for at in covers if may_cover or not covers[at]]
            offered.sort(key=rank)
            last = self._last = next(filter(clear, offered), None)
        return None if last is None else (last.real, last.imag)
