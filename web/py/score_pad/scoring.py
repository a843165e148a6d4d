"""What the pad must know of a way of playing, and the line that it writes for a round."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

MAX_FIGURE = 999
UNOPENED = -1  # in place of a count of cards


class Line(NamedTuple):
    """A round as it was told. Its points follow from the game's scoring."""

    kind: str
    winner: int | None  # a side
    figures: tuple[int | None, ...]  # by slot, with room for one a seat


class Scoring(ABC):
    game: ClassVar[str]
    option: ClassVar[str] = "target"  # the engine's name for the goal
    goals: ClassVar[tuple[int, ...]]
    goal: ClassVar[int]
    seat_counts: ClassVar[tuple[int, ...]] = (2, 3, 4)
    pairs: ClassVar[bool] = False
    lowest_wins: ClassVar[bool] = False
    kinds: ClassVar[tuple[str, ...]]  # of a line that has a winner; the usual one first
    undecided: ClassVar[str] = ""  # the kind of a line that has none
    pieces: ClassVar[Mapping[str, int]] = {}  # what each left-over tile or card counts

    def sides(self, seats: int) -> int:
        return 2 if self.pairs else seats

    def offered_kinds(self, goal: int, rounds: int) -> Sequence[str]:
        """For the line that follows so many rounds."""
        return self.kinds

    def slots(self, line: Line) -> list[int]:
        """The figures that the line needs."""
        return [] if line.winner is None else [0]

    def by_seat(self, line: Line) -> bool:
        """Whether each slot is what one seat holds, or one side."""
        return False

    def listed_figures(self, line: Line) -> Sequence[int]:
        """All that a slot may hold, where they are few. Empty where it holds a count."""
        return ()

    def allows(self, line: Line, figure: int) -> bool:
        listed = self.listed_figures(line)
        return figure in listed if listed else 0 <= figure <= MAX_FIGURE

    def fault(self, line: Line) -> str:
        """Why a round cannot have ended with these figures. Blank if it can."""
        return ""

    def ends_round(self, line: Line) -> bool:
        return True

    def points(self, line: Line) -> list[int]:
        """By side."""
        worth = 0 if line.winner is None else self.worth(line)
        return [worth * (side == line.winner) for side in range(self.sides(len(line.figures)))]

    def worth(self, line: Line) -> int:
        """To its winner, where nobody else scores."""
        return line.figures[0] or 0

    @abstractmethod
    def winners(self, goal: int, line: Line, totals: list[int], rounds: int) -> list[int] | None:
        """None unless this line ends the match. `totals` and `rounds` include it."""

    def leaders(self, totals: list[int]) -> list[int]:
        best = min(totals) if self.lowest_wins else max(totals)
        return [side for side, total in enumerate(totals) if total == best]
