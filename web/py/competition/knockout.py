"""The loser goes out. Byes go to the first entrants, all in the first round."""

from __future__ import annotations

from .fixture import BYE, Fixture, Outcome, Outcomes


class Knockout:
    def __init__(self, entrants: int, outcomes: Outcomes) -> None:
        """Nobody goes on from an outcome with no winner, so a draw must be settled before it."""
        self.fixtures: list[Fixture] = []
        places: list[int | None] = [each if each < entrants else BYE for each in _bracket(entrants)]
        round_ = 0
        while len(places) > 1:
            pairs = zip(places[::2], places[1::2])
            places = [self._meet(round_, sides, outcomes) for sides in pairs]
            round_ += 1
        self.over = places[0] is not None
        winners = {each.winner for each in outcomes.values()}  # byes alone make no champion
        self.champions = [each for each in places if each is not None and each in winners]

    def _meet(
        self, round_: int, sides: tuple[int | None, int | None], outcomes: Outcomes
    ) -> int | None:
        """Add the fixture, and return who goes on from it."""
        number, (one, other) = len(self.fixtures), sides
        outcome, known = outcomes.get(number), one is not None and other is not None
        if one is not None and other is not None and BYE in sides:
            outcome = Outcome(None if one == other else max(one, other), played=False)
        self.fixtures.append(Fixture(number, round_, sides, outcome, known and not outcome))
        if not outcome:
            return None
        return BYE if outcome.winner is None else outcome.winner


def _bracket(entrants: int) -> list[int]:
    """The first meets the last, and the first two can meet only in the final."""
    order = [0]
    while len(order) < entrants:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order
