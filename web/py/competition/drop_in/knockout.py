"""A cup's knockout, drawn again among those still in whenever one comes or goes."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..fixture import Fixture, Outcome
from ..knockout import Knockout
from ..round_robin import Standing
from .form import Form, Side, Sides, people_of


class OpenKnockout(Form):
    """Someone who lacks a partner gets the next to come, else the first who was beaten."""

    def __init__(self, sizes: Collection[int]) -> None:
        super().__init__(sizes)
        self.entrants: list[Side] = []  # of the present draw, the beaten too
        self.outcomes: dict[int, Outcome] = {}
        self.champions: Side = ()
        self._sides: list[Side] = []  # still in, and here
        self._beaten: list[int] = []  # the earliest first
        self._rounds_short: dict[int, int] = {}  # of the title, when each went out or away

    def come(self, person: int) -> None:
        super().come(person)
        self._regroup()

    def go(self, person: int) -> None:
        super().go(person)
        rounds = self._rounds_left()
        if person not in self._beaten:
            self._rounds_short[person] = rounds
        self._regroup()

    def note(self, sides: Sides, winner: int | None) -> bool:
        """It does not count if a correction has put one of its people out before it."""
        if people_of(sides).intersection(self._beaten):
            return False
        super().note(sides, winner)
        if winner is not None:
            won, lost = sides[winner], sides[1 - winner]
            self._rounds_short |= dict.fromkeys(lost, self._rounds_left())
            self._beaten += lost
            if fixture := self._fixture_of(sides):
                self.outcomes[fixture.number] = Outcome(self.entrants.index(won))
                self._sides.remove(lost)
            self._regroup()
        return True

    def upcoming(self, under_way: Sequence[Sides] = ()) -> list[Sides]:
        """A round is finished before the next begins. A drawn match is played again."""
        if not self.holds(under_way):
            return []
        due, busy = self._due(), people_of(*under_way)
        matches = [self._seated(each) for each in due if each.round == due[0].round]
        return [each for each in matches if busy.isdisjoint(people_of(each))]

    def holds(self, under_way: Sequence[Sides]) -> bool:
        """False while a match of an earlier draw goes on, on whose result this one depends."""
        return all(map(self._fixture_of, under_way))

    def waiting(self) -> list[int]:
        return [each for each in self.here if each not in self._beaten]

    def rank(self, person: int, standings: dict[int, Standing]) -> tuple[int, ...]:
        still_in = not self.champions and person in self.waiting()
        short = 0 if still_in or person in self.champions else self._rounds_short.get(person, 99)
        won = 0 if person in self.champions else standings[person].won
        return person in self.champions, -short, won

    def leaders(self) -> list[int]:
        return list(self.champions) or super().leaders()

    def _rounds_left(self) -> int:
        return max(1, (len(self._sides) + bool(self._alone()) - 1).bit_length())

    def _alone(self) -> list[int]:
        return [each for each in self.waiting() if not any(each in side for side in self._sides)]

    def _regroup(self) -> None:
        before, size, waiting = self._sides, self.sizes[0], set(self.waiting())
        self._sides = [side for side in before if waiting.issuperset(side)]
        alone = self._alone()
        spare = [each for each in self._beaten if each in self.here]
        # Once there are champions, their going home starts nothing.
        settled = self.champions and (not self._sides or set(alone) <= set(self.champions))
        if len(alone) % size and spare and (self._sides or alone[1:]) and not settled:
            self._beaten.remove(spare[0])
            alone.append(spare[0])
        self._sides += [
            tuple(alone[at : at + size]) for at in range(0, len(alone) - size + 1, size)
        ]
        if len(self._sides) > 1:
            self.champions = ()
        elif self._sides and not self.champions and self._wins(self._sides[0]):
            self.champions = self._sides[0]
        if self._sides != before:
            # The byes go to those who have won most, and a latecomer starts in the first round.
            self.entrants, self.outcomes = sorted(self._sides, key=self._wins, reverse=True), {}

    def _wins(self, side: Side) -> int:
        winners = (sides[winner] for sides, winner in self.played if winner is not None)
        return sum(not set(side).isdisjoint(each) for each in winners)

    def _due(self) -> list[Fixture]:
        return [each for each in Knockout(len(self.entrants), self.outcomes).fixtures if each.due]

    def _fixture_of(self, sides: Sides) -> Fixture | None:
        return next((each for each in self._due() if {*self._seated(each)} == {*sides}), None)

    def _seated(self, fixture: Fixture) -> Sides:
        """Sides change places for a replay."""
        one, other = (self.entrants[each or 0] for each in fixture.sides)
        met = sum({*each.sides} == {one, other} for each in self.played)
        return (other, one) if met % 2 else (one, other)
