"""The scoring of 51, Hand and Konkan."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar

from .scoring import UNOPENED, Line, Scoring

JOKER = "JK"
CARDS = {"A": 11, **{str(n): n for n in range(2, 11)}, "J": 10, "Q": 10, "K": 10, JOKER: 15}
HELD = 14  # cards
GOING_OUT, NOT_OPENING = -30, 100


class FiftyOne(Scoring):
    game = "fifty_one"
    option = "rounds"
    goals = (1, 3, 5, 7)
    goal = 5
    lowest_wins = True
    kinds: ClassVar[tuple[str, ...]] = ("out",)
    undecided = "stock"
    pieces: ClassVar[Mapping[str, int]] = CARDS

    def by_seat(self, line: Line) -> bool:
        return True

    def slots(self, line: Line) -> list[int]:
        seats = len(line.figures)
        return [seat for seat in range(seats) if seat % self.sides(seats) != line.winner]

    def points(self, line: Line) -> list[int]:
        return [0 if seat == line.winner else it or 0 for seat, it in enumerate(line.figures)]

    def winners(self, goal: int, line: Line, totals: list[int], rounds: int) -> list[int] | None:
        """A tie for lowest takes one more round, and a second tie is shared."""
        lowest = self.leaders(totals)
        return lowest if rounds >= goal + (len(lowest) > 1) else None


class Hand(FiftyOne):
    kinds: ClassVar[tuple[str, ...]] = ("out", "hand")

    def allows(self, line: Line, figure: int) -> bool:
        return figure == UNOPENED or super().allows(line, figure)

    def charge(self, line: Line, seat: int) -> int:
        """Before doubling."""
        figure = line.figures[seat] or 0
        return NOT_OPENING if figure == UNOPENED else figure

    def points(self, line: Line) -> list[int]:
        seats = len(line.figures)
        sides, times = self.sides(seats), 1 if line.kind in ("out", self.undecided) else 2
        paid = [sum(self.charge(line, it) for it in range(at, seats, sides)) for at in range(sides)]
        return [times * (GOING_OUT if at == line.winner else it) for at, it in enumerate(paid)]


class HandPartners(Hand):
    seat_counts = (4,)
    pairs = True


class Konkan(Hand):
    kinds = ("out", "hand", "konkan", "announced")

    def offered_kinds(self, goal: int, rounds: int) -> Sequence[str]:
        return self.kinds if rounds + 1 >= goal else self.kinds[:-1]

    def slots(self, line: Line) -> list[int]:
        return [] if line.kind in ("konkan", "announced") else super().slots(line)

    def charge(self, line: Line, seat: int) -> int:
        return super().charge(line, seat) if self.slots(line) else NOT_OPENING

    def winners(self, goal: int, line: Line, totals: list[int], rounds: int) -> list[int] | None:
        if line.kind == "announced" and line.winner is not None and rounds >= goal:
            return [line.winner]
        return super().winners(goal, line, totals, rounds)
