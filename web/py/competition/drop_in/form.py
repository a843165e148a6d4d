"""What every form has: who is here, what has been played, and the standings."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..round_robin import Standing

Side = tuple[int, ...]
Sides = tuple[Side, Side]


class Played(NamedTuple):
    sides: Sides
    winner: int | None  # 0 or 1; None for a draw


class Place(NamedTuple):
    place: int  # from 1. Those who cannot be told apart share one
    standing: Standing
    score: int


def people_of(*matches: Sides) -> set[int]:
    return {person for sides in matches for side in sides for person in side}


class Form(ABC):
    """It is told what happened, in order, and takes matches that it did not ask for.

    So an earlier result can be corrected, and all that followed it be told again.
    """

    def __init__(self, sizes: Collection[int]) -> None:
        """`sizes` are the numbers of people to a side that the games take."""
        self.sizes = sorted(sizes)
        self.here: list[int] = []
        self.everybody: list[int] = []
        self.played: list[Played] = []

    def come(self, person: int) -> None:
        self.here.append(person)
        if person not in self.everybody:
            self.everybody.append(person)

    def go(self, person: int) -> None:
        self.here.remove(person)

    def note(self, sides: Sides, winner: int | None) -> bool:
        """Whether the match counts."""
        self.played.append(Played(sides, winner))
        return True

    @abstractmethod
    def upcoming(self, under_way: Sequence[Sides] = ()) -> list[Sides]:
        """The matches that are known and have not begun, in their order."""

    def waiting(self) -> list[int]:
        """Those here who may yet play."""
        return list(self.here)

    def score(self, standing: Standing) -> int:
        return standing.won

    def places(self) -> list[Place]:
        standings = {each: self._standing(each, self.everybody) for each in self.everybody}
        ranks = {each: self.rank(each, standings) for each in standings}
        return [
            Place(1 + sum(other > ranks[each] for other in ranks.values()), it, self.score(it))
            for each, it in sorted(standings.items(), key=lambda it: ranks[it[0]], reverse=True)
        ]

    def leaders(self) -> list[int]:
        return [each.standing.entrant for each in self.places() if each.place == 1 and each.score]

    def rank(self, person: int, standings: dict[int, Standing]) -> tuple[int, ...]:
        """The score, the points, the points against those level on both, and fewer losses."""
        marks = {each: (self.score(it), it.points) for each, it in standings.items()}
        level = [each for each, mark in marks.items() if mark == marks[person]]
        return *marks[person], self._standing(person, level).points, -standings[person].lost

    def _standing(self, person: int, against: Collection[int]) -> Standing:
        ends = [
            None if winner is None else winner == side
            for sides, winner in self.played
            for side in (0, 1)
            if person in sides[side] and any(each in against for each in sides[1 - side])
        ]
        return Standing(person, ends.count(True), ends.count(None), ends.count(False))
