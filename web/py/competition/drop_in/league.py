"""A round robin among those who are here, lap after lap.

In a lap every two people meet once in singles, and are partners once in pairs.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from ..round_robin import Standing, circle
from .form import Form, Side, Sides, people_of


class League(Form):
    def __init__(self, sizes: Collection[int]) -> None:
        super().__init__(sizes)
        self.lap = 1
        self._earlier = 0  # matches in the laps before this one

    def next_lap(self) -> None:
        self.lap, self._earlier = self.lap + 1, len(self.played)

    def score(self, standing: Standing) -> int:
        return standing.points

    def upcoming(self, under_way: Sequence[Sides] = ()) -> list[Sides]:
        """Singles and pairs are mixed, so that both run through the whole lap."""
        begun = [*(each.sides for each in self.played[self._earlier :]), *under_way]
        timed = []
        for size in (each for each in self.sizes if len(self.here) >= 2 * each):
            done = [each for each in begun if len(each[0]) == size]
            left = self._singles(done) if size == 1 else self._pairs(done)
            whole = len(done) + len(left)
            timed += [((at + 0.5) / whole, each) for at, each in enumerate(left, len(done))]
        matches = [sides for _, sides in sorted(timed)]
        return _spread(matches, begun) if len(self.sizes) > 1 else matches

    def _twos(self, without: Collection[set[int]]) -> list[Side]:
        """Every two of those here, in the order of a cup's rounds."""
        people = [each for each in self.everybody if each in self.here]
        twos = ((people[one], people[other]) for _, (one, other) in circle(len(people)))
        return [two if self.lap % 2 else two[::-1] for two in twos if {*two} not in without]

    def _singles(self, done: list[Sides]) -> list[Sides]:
        return [((one,), (other,)) for one, other in self._twos(list(map(people_of, done)))]

    def _pairs(self, done: list[Sides]) -> list[Sides]:
        """Where no new pair is left to oppose one, the two who have played least do."""
        pairs = self._twos([{*side} for sides in done for side in sides])
        matches: list[Sides] = []
        while pairs:
            first = pairs.pop(0)
            second = next((each for each in pairs if {*each}.isdisjoint(first)), None)
            if second:
                pairs.remove(second)
            else:
                count = Counter(it for sides in (*done, *matches) for it in people_of(sides))
                others = (each for each in self.here if each not in first)
                second = tuple(sorted(others, key=count.__getitem__)[:2])
            matches.append((first, second))
        return matches


def _spread(matches: list[Sides], begun: list[Sides]) -> list[Sides]:
    """Singles and pairs keep their places, and each place goes to those who have played least."""
    count = Counter(person for sides in begun for person in people_of(sides))
    left, order = list(matches), []
    for size in (len(each[0]) for each in matches):
        suited = (each for each in left if len(each[0]) == size)
        order.append(min(suited, key=lambda it: sum(count[each] ** 2 for each in it[0] + it[1])))
        left.remove(order[-1])
        count.update(people_of(order[-1]))
    return order
