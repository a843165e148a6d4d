"""A person against the regulars in one game: the record, the rating and whom to beat next."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..match import Player
from ..match.record import LEVELS
from ..regulars.cast import REGULARS, character
from ..storage.people import People
from ..storage.person import UNNAMED, name_key
from ..storage.played import DRAWN, HELPED, LOST, RATED, WON, Played

START = 1000
STEP = 40  # the most that one match can change a rating
FLOOR = 400

Matches = list[tuple[str, Played, int]]  # each one's id and result, and the person's seat


def strength(level: int) -> int:
    """The fixed rating of a level."""
    return 600 + 200 * level


class Tally(NamedTuple):
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def plus(self, outcome: str) -> Tally:
        wins, draws, losses = self
        return Tally(
            wins + (outcome == WON), draws + (outcome == DRAWN), losses + (outcome == LOST)
        )


@dataclass
class Ladder:
    records: dict[int, Tally] = field(default_factory=lambda: dict.fromkeys(LEVELS, Tally()))
    rating: int = START
    played: int = 0
    streak: int = 0  # wins in a row, up to the latest match. A win with help is passed over
    best_streak: int = 0

    @property
    def next_level(self) -> int | None:
        """The one above the strongest regular beaten. None once the strongest of all is."""
        beaten = max((level for level, tally in self.records.items() if tally.wins), default=0)
        return next((level for level in LEVELS if level > beaten), None)

    def count(self, played: Played, seat: int) -> None:
        outcome = played.outcomes[seat]
        for level in regulars_faced(played, seat):
            self.records[level] = self.records[level].plus(outcome)
        self.rating = max(FLOOR, self.rating + self._change(played, seat))
        self.played += 1
        self.streak = self.streak + (played.kind == RATED) if outcome == WON else 0
        self.best_streak = max(self.best_streak, self.streak)

    def _change(self, played: Played, seat: int) -> int:
        """Elo's method. Among several sides, each one's chance is its share of their weights."""
        ratings = [strength(it) if isinstance(it, int) else self.rating for it in played.seats]
        if len(played.opponents(seat)) < len(ratings) - 1:
            pairs = zip(ratings[:2], ratings[2:])
            weights, own = [10 ** (sum(pair) / 800) for pair in pairs], seat % 2
        else:
            weights, own = [10 ** (rating / 400) for rating in ratings], seat
        outcome = played.outcomes[seat]
        score = {WON: 1, DRAWN: 1 / len(weights), LOST: 0}[outcome]
        change = round(STEP * (score - weights[own] / sum(weights)))
        return min(change, 0) if played.kind == HELPED else change


def regulars_faced(played: Played, seat: int) -> list[int]:
    """The levels whose own regular, and no visitor in their place, was an opponent."""
    players = [Player("", it if isinstance(it, int) else 0) for it in played.seats]
    bots = [(each, players[each].bot) for each in played.opponents(seat) if players[each].bot]
    if len(players) == 2:
        return [level for _, level in bots]
    return [level for each, level in bots if character(players, each) == REGULARS[level]]


def matches_of(people: People, name: str) -> Matches:
    """A person's matches, the earliest first."""
    results, person = people.results(), people.find(name)
    keys = person.all_keys if person else set()
    found: Matches = []
    for match, played in results.items():
        sitters = enumerate(played.seats if played else ())
        seats = [seat for seat, it in sitters if isinstance(it, str) and name_key(it) in keys]
        if played and len(seats) == 1:  # of two seats with one name, neither is known to be theirs
            found.append((match, played, seats[0]))
    return sorted(found, key=lambda it: (it[1].at, it[0]))


def climb(matches: Iterable[tuple[str, Played, int]], game: str) -> Ladder:
    climbed = Ladder()
    for _, played, seat in matches:
        if played.game == game and played.kind in (RATED, HELPED):
            climbed.count(played, seat)
    return climbed


def ladder(people: People, game: str, name: str = UNNAMED) -> Ladder:
    return climb(matches_of(people, name), game)
