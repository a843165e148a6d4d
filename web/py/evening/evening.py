"""An evening: a log of comings, goings and matches, and what follows from it."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..competition.drop_in import FORMS, Form, League, Sides
from ..competition.drop_in.form import people_of
from .games import Game

FEWEST, MOST = 3, 12  # people at once
MAX_LOG = 2000
COME, GO, LAP = "come", "go", "lap"
TABLE, PAD, ELSEWHERE = "table", "pad", "elsewhere"
DRAWN = 2  # in place of the winning side


class Event(NamedTuple):
    kind: str  # COME, GO or LAP
    person: int = 0


class Meeting(NamedTuple):
    """A match of the evening. It moves to the log's end when it first has a result."""

    place: str  # TABLE, PAD or ELSEWHERE
    game: int  # among the evening's
    sides: Sides
    winner: int | None  # a side or DRAWN; None while it goes on
    by_hand: bool  # whether that was entered or fixed, so that its table or pad no longer decides
    ended: bool  # whether it has ever had a result
    key: str  # of its match or pad. Last, where `scorecards.evening_of` looks for it


class Pairing(NamedTuple):
    """A match that has not begun."""

    game: int
    sides: Sides

    @property
    def seats(self) -> list[int]:
        """Partners sit opposite."""
        return [person for row in zip(*self.sides) for person in row]


class Replay(NamedTuple):
    form: Form
    uncounted: set[str]  # the keys of matches that a correction has taken out of a knockout


@dataclass(frozen=True)
class Evening:
    key: str
    form_name: str
    games: tuple[Game, ...]  # several only in a league
    names: tuple[str, ...]  # by person
    log: tuple[Event | Meeting, ...]
    over: bool = False

    @cached_property
    def replay(self) -> Replay:
        form, uncounted = FORMS[self.form_name]({game.size for game in self.games}), set()
        for each in self.log:
            if isinstance(each, Meeting):
                winner = None if each.winner == DRAWN else each.winner
                if each.winner is not None and not form.note(each.sides, winner):
                    uncounted.add(each.key)
            elif each.kind != LAP:
                (form.come if each.kind == COME else form.go)(each.person)
            elif isinstance(form, League):
                form.next_lap()
        return Replay(form, uncounted)

    @property
    def form(self) -> Form:
        return self.replay.form

    @property
    def meetings(self) -> list[Meeting]:
        return [each for each in self.log if isinstance(each, Meeting)]

    def meeting(self, key: str) -> Meeting | None:
        return next((each for each in self.meetings if each.key == key), None)

    @property
    def under_way(self) -> list[Meeting]:
        return [each for each in self.meetings if each.winner is None]

    @cached_property
    def upcoming(self) -> list[Pairing]:
        """Each is at the game that its people have played least, of those that suit its sides."""
        if self.over:
            return []
        played = Counter((it, each.game) for each in self.meetings for it in people_of(each.sides))
        pairings = []
        for sides in self.form.upcoming([each.sides for each in self.under_way]):
            people = people_of(sides)
            suited = [at for at, game in enumerate(self.games) if game.size == len(sides[0])]
            game = min((sum(played[it, at] for it in people), at) for at in suited)[1]
            played.update((it, game) for it in people)
            pairings.append(Pairing(game, sides))
        return pairings

    @property
    def ready(self) -> list[Pairing]:
        """Those whose people are at no other table."""
        busy = people_of(*(each.sides for each in self.under_way))
        return [each for each in self.upcoming if busy.isdisjoint(people_of(each.sides))]

    @property
    def waiting(self) -> list[int]:
        """Who is at no table, nor about to be. The next to play come first."""
        playing = people_of(*(each.sides for each in self.under_way or self.ready[:1]))
        later = [person for each in self.upcoming for person in each.seats]
        return [it for it in dict.fromkeys([*later, *self.form.waiting()]) if it not in playing]

    @property
    def too_few(self) -> bool:
        return len(self.form.here) < 2 * self.form.sizes[0]
