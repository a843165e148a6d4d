"""Who is at the table, and what they are to play."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Union

from ..engines.core import RecordError, Value
from ..engines.core.reading import check_bool, check_dict, check_int, check_list
from ..match import Player
from ..match.record import MAX_SEATS, check_level
from .fields import MAX_NUMBER, hexed, hexed_or_blank, read_name, read_options
from .journal import MAX_TIMER, RULES_VERSION, Terms, received_rules

MAX_PEOPLE = 16
EMPTY = 0

Sitter = Union[str, int]  # a person's key, a bot's level, or EMPTY


@dataclass
class Person:
    name: str
    here: bool = True
    ready: bool = False  # for a rematch


@dataclass
class Lobby:
    options: dict[str, Value]
    seats: list[Sitter]
    wins: list[int]
    timer: int = 0
    locked: bool = False
    match: str = ""  # the match at the table, or blank between matches
    people: dict[str, Person] = field(default_factory=dict)

    @property
    def watchers(self) -> list[str]:
        return [key for key in self.people if key not in self.seats]

    @property
    def seated(self) -> list[Person]:
        return [self.people[each] for each in self.seats if isinstance(each, str)]

    def fill(self) -> None:
        """Give each empty seat to whoever is here and has watched longest."""
        for key in self.watchers:
            if EMPTY in self.seats and self.people[key].here:
                self.seat(self.seats.index(EMPTY), key)

    def seat(self, seat: int, sitter: Sitter) -> None:
        self.seats[seat] = sitter
        if not self.match:  # until the table reopens, the tally is that of the match's players
            self.wins[seat] = 0

    def swap(self, one: int, other: int) -> None:
        self.seats[one], self.seats[other] = self.seats[other], self.seats[one]
        self.wins[one], self.wins[other] = self.wins[other], self.wins[one]

    def rotate(self) -> None:
        self.seats.append(self.seats.pop(0))
        self.wins.append(self.wins.pop(0))

    def terms(self, nonce: str, host: str, game: str) -> Terms:
        players = [
            Player(self.people[sitter].name) if isinstance(sitter, str) else Player("", sitter)
            for sitter in self.seats
        ]
        keys = [sitter if isinstance(sitter, str) else "" for sitter in self.seats]
        return Terms(nonce, host, game, self.options, self.timer, players, keys)

    def copy(self) -> Lobby:
        people = {key: replace(person) for key, person in self.people.items()}
        seats, wins = list(self.seats), list(self.wins)
        return replace(self, options=dict(self.options), seats=seats, wins=wins, people=people)

    def plain(self) -> list[Any]:
        people = {
            key: [person.name, person.here, person.ready] for key, person in self.people.items()
        }
        table = dict(self.options), list(self.seats), list(self.wins)
        return [*table, self.timer, self.locked, self.match, people]


def read_lobby(
    value: object, game: str, rules_version: int = RULES_VERSION, max_timer: int = MAX_TIMER
) -> Lobby:
    options, seats, wins, timer, locked, match, people = check_list(value, 7, 7, "lobby")
    entries = check_list(list(check_dict(people, "people").items()), 0, MAX_PEOPLE, "people")
    people = {hexed(key, "people"): _person(person) for key, person in entries}
    sitters = [_sitter(each, people) for each in check_list(seats, 2, MAX_SEATS, "seats")]
    rules = received_rules(game, len(sitters), read_options(options), rules_version)
    wins = check_list(wins, len(sitters), len(sitters), "wins")
    return Lobby(
        dict(rules.options),
        sitters,
        [check_int(each, 0, MAX_NUMBER, "wins") for each in wins],
        check_int(timer, 0, max_timer, "timer"),
        check_bool(locked, "locked"),
        hexed_or_blank(match, "match"),
        people,
    )


def _person(value: object) -> Person:
    name, here, ready = check_list(value, 3, 3, "people")
    return Person(read_name(name), check_bool(here, "here"), check_bool(ready, "ready"))


def _sitter(value: object, people: dict[str, Person]) -> Sitter:
    if not isinstance(value, str):
        return check_level(value, "seats")
    if value not in people:
        raise RecordError("bad_field", field="seats")
    return value
