"""Everybody meets everybody once. With an odd number, each rests for one round."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from .fixture import Fixture, Outcomes

WIN, DRAW = 2, 1  # points


class Standing(NamedTuple):
    entrant: int
    won: int
    drawn: int
    lost: int  # also a match that neither came to

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


class RoundRobin:
    def __init__(self, entrants: int, outcomes: Outcomes) -> None:
        """A fixture is due once both sides have finished their earlier ones."""
        self.fixtures: list[Fixture] = []
        busy: set[int] = set()
        for number, (round_, sides) in enumerate(circle(entrants)):
            outcome = outcomes.get(number)
            due = not outcome and busy.isdisjoint(sides)
            self.fixtures.append(Fixture(number, round_, sides, outcome, due))
            busy.update(() if outcome else sides)
        self.over = not busy
        ranks = {each: self._rank(each, range(entrants)) for each in range(entrants)}
        ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
        self.standings = [self._standing(each, ranks) for each in ranked]
        best = ranks[ranked[0]]
        self.champions = [each for each in ranked if self.over and best[0] and ranks[each] == best]

    def _rank(self, entrant: int, everybody: Collection[int]) -> tuple[int, int]:
        """Points, and then points against those who have as many."""
        points = self._standing(entrant, everybody).points
        level = [each for each in everybody if self._standing(each, everybody).points == points]
        return points, self._standing(entrant, level).points

    def _standing(self, entrant: int, against: Collection[int]) -> Standing:
        outcomes = [
            each.outcome
            for each in self.fixtures
            if each.outcome and entrant in each.sides and all(s in against for s in each.sides)
        ]
        won = sum(each.winner == entrant for each in outcomes)
        drawn = sum(each.winner is None and each.played for each in outcomes)
        return Standing(entrant, won, drawn, len(outcomes) - won - drawn)


def circle(entrants: int) -> Iterator[tuple[int, tuple[int, int]]]:
    """The circle method. Each has the first side about as often as the second."""
    turning = entrants - 1 + entrants % 2
    for round_ in range(turning):
        if turning < entrants:
            yield round_, (round_, turning) if round_ % 2 else (turning, round_)
        for step in range(1, (turning + 1) // 2):
            one, other = (round_ + step) % turning, (round_ - step) % turning
            yield round_, (one, other) if step % 2 else (other, one)
