"""The scoring of dominoes and Aznif."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

from .scoring import Line, Scoring

ONE_ROUND = 0
TILES = {f"{high}-{low}": high + low for high in range(7) for low in range(high + 1)}
FIVES = range(5, 40, 5)  # four doubles at the ends make 36 at most


class Draw(Scoring):
    """Going out and winning a block score alike: the losers' pips."""

    game = "dominoes"
    goals: ClassVar[tuple[int, ...]] = (ONE_ROUND, 51, 101, 151)
    goal = 101
    kinds: ClassVar[tuple[str, ...]] = ("out",)
    undecided = "tie"
    pieces: ClassVar[Mapping[str, int]] = TILES

    def winners(self, goal: int, line: Line, totals: list[int], rounds: int) -> list[int] | None:
        if max(totals) < goal:
            return None
        return [] if line.winner is None else [line.winner]


class Partners(Draw):
    goals = (ONE_ROUND, 101, 151)
    goal = 151
    seat_counts = (4,)
    pairs = True


class Aznif(Draw):
    goals = (ONE_ROUND, 150, 250)
    goal = 150
    kinds = ("five", "out", "blocked")

    def by_seat(self, line: Line) -> bool:
        return line.kind == "blocked"

    def slots(self, line: Line) -> list[int]:
        if self.by_seat(line):
            return list(range(self.sides(len(line.figures))))
        return super().slots(line)

    def listed_figures(self, line: Line) -> Sequence[int]:
        return FIVES if line.kind == "five" else ()

    def fault(self, line: Line) -> str:
        lowest = line.kind != "blocked" or all(each > 0 for each in self._differences(line))
        return "" if lowest else "not_lowest"

    def ends_round(self, line: Line) -> bool:
        return line.kind != "five"

    def worth(self, line: Line) -> int:
        pips = sum(self._differences(line)) if line.kind == "blocked" else super().worth(line)
        return (pips + 2) // 5 * 5

    def _differences(self, line: Line) -> list[int]:
        held = [line.figures[side] or 0 for side in self.slots(line)]
        own = held.pop(line.winner or 0)
        return [each - own for each in held]

    def winners(self, goal: int, line: Line, totals: list[int], rounds: int) -> list[int] | None:
        over = rounds > 0 if goal == ONE_ROUND else max(totals) >= goal
        return self.leaders(totals) if over else None


class AznifPartners(Aznif):
    seat_counts = (4,)
    pairs = True
