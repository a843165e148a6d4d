"""A cup among a group's members, from entering to the champion. Members go by number."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..engines.core import IllegalAction, Value
from .fixture import Fixture, Outcome
from .knockout import Knockout
from .round_robin import RoundRobin

FORMS: dict[str, type[Knockout | RoundRobin]] = {"knockout": Knockout, "round_robin": RoundRobin}
FEWEST, MOST = 3, 16  # players or pairs
REPLAYS = 2  # of a drawn knockout match, before lots are drawn
MISSES = 2  # matches that someone may fail to come to, before losing all the rest
ENTERING, PLAYING, OVER, CANCELLED = "entering", "playing", "over", "cancelled"
LIVE_TIMER, SLOW_TIMER = 120, 86_400  # s for a move
LIVE_WAIT, SLOW_WAIT = 600, 2 * 86_400  # s for both sides to come to their table
LIVE_AWAY = 300  # s of absence, after which a live match goes on or ends without someone
SLOW_GRACE = 86_400  # s past the time for a move, after which a slow one does

Shuffle = Callable[[list[Any]], None]


class CupTable(NamedTuple):
    room: str
    sides: tuple[int, int]  # entrants, from the first seat on


@dataclass
class Cup:
    number: int
    organiser: int
    game: str
    options: dict[str, Value]
    form: str
    slow: bool
    pairs: bool
    stage: str = ENTERING
    entrants: list[list[int]] = field(default_factory=list)  # in the order drawn, once playing
    misses: list[int] = field(default_factory=list)  # an entrant, for each match missed
    # By fixture.
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    tables: dict[int, CupTable] = field(default_factory=dict)  # under way
    draws: dict[int, int] = field(default_factory=dict)  # matches drawn in a knockout

    @property
    def under_way(self) -> bool:
        return self.stage in (ENTERING, PLAYING)

    @property
    def schedule(self) -> Knockout | RoundRobin:
        return FORMS[self.form](len(self.entrants), self.outcomes)

    def entrant_of(self, member: int) -> int | None:
        return next((at for at, each in enumerate(self.entrants) if member in each), None)

    def by_lot(self, fixture: int) -> bool:
        return self.draws.get(fixture, 0) > REPLAYS

    # Entering. Each raises IllegalAction.

    def enter(self, member: int, partner: int = 0) -> None:
        self._check_entering()
        own = self.entrant_of(member)
        if own is not None and (not partner or partner in self.entrants[own]):
            return
        if partner and not (self.pairs and [partner] in self.entrants):
            raise IllegalAction("partner_taken")
        if own is None and sum(map(len, self.entrants)) >= MOST * (1 + self.pairs):
            raise IllegalAction("cup_full")
        self.withdraw(member)
        if partner:
            self.entrants[self.entrants.index([partner])].append(member)
        else:
            self.entrants.append([member])

    def withdraw(self, member: int) -> None:
        self._check_entering()
        others = ([each for each in entrant if each != member] for entrant in self.entrants)
        self.entrants = [each for each in others if each]

    @property
    def draw_waits_for(self) -> str:
        """Blank if the cup can be drawn."""
        people = sum(map(len, self.entrants))
        if people < FEWEST * (1 + self.pairs):
            return "too_few"
        return "odd_one_out" if self.pairs and people % 2 else ""

    def draw(self, shuffle: Shuffle) -> None:
        """Those who have chosen no partner are given one."""
        self._check_entering()
        if self.draw_waits_for:
            raise IllegalAction(self.draw_waits_for)
        if self.pairs:
            alone = [each[0] for each in self.entrants if len(each) == 1]
            shuffle(alone)
            chosen = [each for each in self.entrants if len(each) == 2]
            self.entrants = [*chosen, *map(list, zip(alone[::2], alone[1::2]))]
        shuffle(self.entrants)
        self.stage = PLAYING

    def _check_entering(self) -> None:
        if self.stage != ENTERING:
            raise IllegalAction("cup_drawn")

    # Playing.

    def drop(self, member: int) -> None:
        """Someone has left the group. Their side loses all that it has yet to begin."""
        if self.stage == ENTERING:
            self.withdraw(member)
        elif (entrant := self.entrant_of(member)) is not None:
            self.misses += [entrant] * MISSES

    def note_played(self, fixture: int, winner: int | None, shuffle: Shuffle) -> None:
        sides = list(self.tables.pop(fixture).sides)
        if winner is None and self.form == "knockout":
            self.draws[fixture] = self.draws.get(fixture, 0) + 1
            if not self.by_lot(fixture):
                return
            shuffle(sides)
            winner = sides[0]
        self.outcomes[fixture] = Outcome(winner)

    def note_missed(self, fixture: int, absent: set[int]) -> None:
        """With nobody named, both are to blame."""
        sides = self.tables.pop(fixture).sides
        self.misses += sorted(absent or sides)
        self._walk_over(fixture, [each for each in sides if absent and each not in absent])

    def _walk_over(self, fixture: int, present: list[int]) -> None:
        self.outcomes[fixture] = Outcome(present[0] if present else None, played=False)

    def next_match(self) -> tuple[int, tuple[int, int]] | None:
        """A fixture that needs a table, with its sides as they sit. Walkovers are settled here."""
        while self.stage == PLAYING:
            schedule = self.schedule
            if schedule.over:
                self.stage = OVER
            due = (
                each for each in schedule.fixtures if each.due and each.number not in self.tables
            )
            if not (fixture := next(due, None)):
                break
            sides = self._seated(fixture)
            present = [each for each in sides if self.misses.count(each) < MISSES]
            if len(present) == 2:
                return fixture.number, sides
            self._walk_over(fixture.number, present)
        return None

    def _seated(self, fixture: Fixture) -> tuple[int, int]:
        one, other = fixture.sides
        assert one is not None and other is not None
        return (other, one) if self.draws.get(fixture.number, 0) % 2 else (one, other)

    # As JSON, for the café's database and for its members' screens.

    def plain(self) -> dict[str, Any]:
        keyed = {
            name: list(getattr(self, name).items()) for name in ("outcomes", "tables", "draws")
        }
        return {**vars(self), **keyed}

    @classmethod
    def read(cls, plain: dict[str, Any]) -> Cup:
        """A later café may add fields."""
        cup = cls(**{name: plain[name] for name in cls.__dataclass_fields__})
        cup.outcomes = {at: Outcome(*each) for at, each in plain["outcomes"]}
        cup.tables = {at: CupTable(room, (a, b)) for at, (room, (a, b)) in plain["tables"]}
        cup.draws = dict(plain["draws"])
        return cup
