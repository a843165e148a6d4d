"""A pad: its lines, and the score and result that follow from them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..match.names import distinct_name, read_name
from .checkers import Cube, crawford
from .games import SCORINGS
from .scoring import Line, Scoring

MAX_LINES = 500


def seat_names(typed: Iterable[str]) -> tuple[str, ...]:
    """A second Ali is "Ali 2", or nobody could tell whose column has won. Blank ones stay blank."""
    names: list[str] = []
    for name in map(read_name, typed):
        names.append(name and distinct_name(name, filter(None, names)))
    return tuple(names)


class Draft(NamedTuple):
    """A line while it is being entered."""

    line: Line
    at: int  # its place among the lines: that of the one it corrects, else their number
    slot: int  # the figure that the next tap goes to
    pieces: tuple[tuple[str, ...], ...]  # the tiles or cards that were tapped in, by slot
    by_pieces: bool  # whether they are offered, in place of figures


class Score(NamedTuple):
    points: list[list[int]]  # by line and side; none for a line after the match's end
    totals: list[int]
    rounds: int
    winners: list[int] | None  # None until it is over. No side or every side is a draw


@dataclass(frozen=True)
class Pad:
    key: str
    game: str
    variant: str
    goal: int
    names: tuple[str, ...]  # by seat, and blank where none was given
    lines: tuple[Line, ...] = ()
    draft: Draft | None = None
    stopped: bool = False  # the players ended it short of its goal

    @property
    def scoring(self) -> Scoring:
        return SCORINGS[self.game][self.variant]

    @property
    def sides(self) -> int:
        return self.scoring.sides(len(self.names))

    @property
    def over(self) -> bool:
        return self.score.winners is not None

    @cached_property
    def score(self) -> Score:
        """A correction may end the match at an earlier line. The later ones stay, uncounted."""
        scoring, points, totals, rounds = self.scoring, [], [0] * self.sides, 0
        for line in self.lines:
            points.append(scoring.points(line))
            totals = [total + each for total, each in zip(totals, points[-1])]
            rounds += scoring.ends_round(line)
            if (winners := scoring.winners(self.goal, line, totals, rounds)) is not None:
                return Score(points, totals, rounds, winners)
        return Score(points, totals, rounds, scoring.leaders(totals) if self.stopped else None)

    def rounds_before(self, at: int) -> int:
        return sum(map(self.scoring.ends_round, self.lines[:at]))

    def crawford_at(self, at: int) -> bool:
        return isinstance(self.scoring, Cube) and crawford(self.goal, self.score.points[:at])
