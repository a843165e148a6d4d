"""The scoring of tawli."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from .scoring import Line, Scoring

WORTH = {"single": 1, "mars": 2, "mother": 2, "triple": 3}
CUBE = (1, 2, 4, 8, 16, 32, 64)
CHECKERS = 15


class Tawli(Scoring):
    game = "tawli"
    goals: ClassVar[tuple[int, ...]] = (1, 3, 5, 7)
    goal = 3
    seat_counts = (2,)
    kinds: ClassVar[tuple[str, ...]] = ("single", "mars")

    def slots(self, line: Line) -> list[int]:
        return [0] if self.listed_figures(line) else []

    def worth(self, line: Line) -> int:
        return WORTH[line.kind]

    def winners(self, goal: int, line: Line, totals: list[int], rounds: int) -> list[int] | None:
        return self.leaders(totals) if max(totals) >= goal else None


class Mahbousa(Tawli):
    goal = 5
    kinds = ("single", "mars", "mother")
    undecided = "mothers"


class ThirtyOne(Tawli):
    goals = (1, 31)
    goal = 31
    kinds = ("checkers",)

    def listed_figures(self, line: Line) -> Sequence[int]:
        return range(1, CHECKERS + 1)

    def worth(self, line: Line) -> int:
        return line.figures[0] or 0


class Cube(Tawli):
    """The figure is the cube's value. A refused double is a single at the value before it."""

    kinds = ("single", "mars", "triple")

    def listed_figures(self, line: Line) -> Sequence[int]:
        return CUBE

    def worth(self, line: Line) -> int:
        return super().worth(line) * (line.figures[0] or 1)


def crawford(goal: int, points: Sequence[Sequence[int]]) -> bool:
    """Whether the round after these has no cube: the last one first left a side a point short."""

    def near(rounds: Sequence[Sequence[int]]) -> bool:
        return any(sum(column) == goal - 1 for column in zip(*rounds))

    return near(points) and not near(points[:-1])
