"""Who speaks at a table, when, and about what.

It reads only highlights, open rolls and the result, so it cannot tell of a hidden hand.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol
from zlib import crc32

from ..engines.core import CHANCE, Result, View
from ..highlights import Highlight, highlights
from ..locales import t
from ..match import Player
from .cast import VISITORS, character
from .lines import Memory

# Quiet turns that come before a remark, each a turn for every seat.
RESERVE = {
    "abu_samir": 4,
    "hammoudi": 5,
    "sitt_nawal": 6,
    "hajji_nouri": 7,
    "dr_layla": 8,
    "usta_jabbar": 9,
}
VISITOR_RESERVE = 9
BEFORE_ANY, BEFORE_FIRST_ROLL, BEFORE_DOUBLE, BEFORE_ROLL = 3, 1, 5, 7
RARE = frozenset(
    (
        *("closed_home", "double_hit", "lucky_double", "queen_won", "promotion", "double_check"),
        *("en_passant", "double_pot", "big_opening", "long_run", "joker_thrown"),
        "announced",
    )
)


class Seating(Protocol):
    @property
    def players(self) -> Sequence[Player]: ...
    @property
    def left(self) -> Collection[int]: ...
    @property
    def here(self) -> Sequence[int]: ...


class Remark(NamedTuple):
    seat: int
    who: str
    lines: tuple[str, ...]
    facts: Mapping[str, int | str]
    roll: str = ""  # the one that it calls, as "6-5"

    def words(self) -> str:
        roll = t(f"tawli.roll.{self.roll}") if self.roll else ""
        return " ".join(t(f"remarks.{line}", roll=roll, **self.facts) for line in self.lines)


class Talk:
    def __init__(self, seating: Seating, memory: Memory) -> None:
        self._seating, self._memory = seating, memory
        self._since_remark = self._since_word = 0.0  # turns; a called roll is only a word

    def greeting(self, view: View[Any]) -> Remark | None:
        """Once in a match."""
        if "greeted" in self._memory:
            return None
        self._memory.add("greeted")
        return self._first(self._speakers(view, self._seating.here[0]), "greet")

    def on_step(self, before: View[Any], after: View[Any], ends_round: bool) -> Remark | None:
        """Tell it of each new step. A round's end interrupts nobody, so it needs no quiet first."""
        turns = (before.turn != after.turn) / after.seats
        self._since_remark += turns
        self._since_word += turns
        if after.result:
            return self._parting(before, after, after.result)
        if after.actor == CHANCE:
            return self._call(before, after)
        for highlight in highlights(before, after):
            for seat in self._witnesses(after, highlight):
                reserve = RESERVE.get(self._who(seat) or "", VISITOR_RESERVE)
                worth_it = highlight.kind in RARE or self._since_remark >= reserve
                due = worth_it and self._since_word >= BEFORE_ANY
                if (due or ends_round) and (remark := self._remark(after, highlight, seat)):
                    return remark
        return None

    def _call(self, before: View[Any], after: View[Any]) -> Remark | None:
        """A regular's own roll in tawli, each by its name once in a match."""
        seat = after.turn
        if before.chance != "roll" or seat is None or not (who := self._who(seat)):
            return None
        low, high = sorted(map(int, after.action.split("-")))
        roll = f"{high}-{low}"
        quiet = BEFORE_DOUBLE if high == low else BEFORE_ROLL
        if "called" not in self._memory:
            quiet = BEFORE_FIRST_ROLL
        if roll in self._memory or self._since_word < quiet:
            return None
        self._memory.add("called", roll)
        self._since_word = 0
        return Remark(seat, who, (self._memory.take(who, "roll") or "call",), {}, roll)

    def _remark(self, view: View[Any], highlight: Highlight, seat: int) -> Remark | None:
        # A move that is taken back and made again leads to the same table.
        event = f"{crc32(json.dumps(view.table, sort_keys=True).encode()):08x}"
        if event in self._memory:
            return None
        topic = f"{view.game}.{highlight.kind}.{'mine' if seat == highlight.seat else 'yours'}"
        if remark := self._first([seat], topic):
            self._memory.add(event)
            return remark._replace(facts=highlight.facts)
        return None

    def _parting(self, before: View[Any], after: View[Any], result: Result) -> Remark | None:
        """To the person here who did best, after a word on how it ended."""
        winners = result.winners if len(result.winners) < after.seats else ()
        person = max(self._seating.here, key=winners.__contains__)
        speakers = self._speakers(after, person)
        # Where a regular has won, the last word is theirs.
        seat = max(speakers, key=lambda each: each in winners and person not in winners, default=-1)
        topic = (("beaten", "won"), ("lost", "together"))[person in winners][seat in winners]
        parting = self._first(speakers and [seat], topic if winners else "drawn")
        if parting is None:
            return None
        for highlight in highlights(before, after):
            told = seat in self._witnesses(after, highlight)
            if told and (remark := self._remark(after, highlight, seat)):
                return remark._replace(lines=remark.lines + parting.lines)
        return parting

    def _first(self, seats: Sequence[int], topic: str) -> Remark | None:
        """From the first of these seats that has a line left."""
        for seat in seats:
            if (who := self._who(seat)) and (line := self._memory.take(who, topic)):
                self._since_remark = self._since_word = 0
                return Remark(seat, who, (line,), {})
        return None

    def _who(self, seat: int) -> str | None:
        return character(self._seating.players, seat, self._seating.left)

    def _speakers(self, view: View[Any], person: int) -> list[int]:
        """The characters' seats: the person's opponents first, and regulars before visitors."""
        seats = [seat for seat in range(view.seats) if self._who(seat)]
        return sorted(
            seats, key=lambda it: (_partners(view, it, person), self._who(it) in VISITORS)
        )

    def _witnesses(self, view: View[Any], highlight: Highlight) -> Iterator[int]:
        """Who may speak of it: the character who did it, or the opponents of a person here."""
        doer = highlight.seat
        if self._who(doer):
            yield doer
        elif doer in self._seating.here:
            for seat in self._speakers(view, doer):
                if not _partners(view, seat, doer) and highlight.facts.get("passed", seat) == seat:
                    yield seat


def _partners(view: View[Any], one: int, other: int) -> bool:
    teams = view.table.get("teams")
    return bool(teams and teams[one] == teams[other])
