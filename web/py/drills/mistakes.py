"""A person's mistakes, which come back at growing intervals."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ..engines.core import IllegalAction, RecordError
from ..engines.core.registry import GAMES
from ..match import Match
from ..match.link import read_link
from ..storage import training
from ..storage.coaching import MatchMistakes, Mistake
from ..storage.entries import MISTAKES
from ..storage.entry import Entry
from ..storage.json_store import JsonStore
from ..storage.person import Person, name_key
from ..storage.tables import now

INTERVALS = (1, 3, 7, 21, 60)  # days after each pass in a row. One pass more, and it is learnt


class Drill(NamedTuple):
    entry: Entry[MatchMistakes]
    found: MatchMistakes
    mistake: Mistake

    def match(self) -> Match:
        """As it stood before the mistake. Raises RecordError if it does not replay."""
        record = read_link(self.found.code)
        if record.game != self.found.game:
            raise RecordError("wrong_game")
        match = Match(replace(record, log=record.log[: self.mistake.logged]))
        decision = len(match.steps) - 1
        try:
            match.play(self.mistake.best)
        except IllegalAction:
            raise RecordError("bad_field", field="best") from None
        match.rewind(decision)
        return match


def waiting(store: JsonStore, person: Person) -> list[Drill]:
    """Those not yet learnt, the first due first. Among equals, the latest match's, worst first."""
    drills = [
        Drill(entry, found, mistake)
        for entry in store.entries(MISTAKES)
        if (found := store.read(entry)) and found.game in GAMES
        for mistake in found.mistakes
        if name_key(mistake.name) in person.all_keys and mistake.passes <= len(INTERVALS)
    ]
    return sorted(drills, key=lambda each: (each.mistake.due, -each.found.at))


def due(store: JsonStore, person: Person, today: int) -> list[Drill]:
    """Also any that is further off than the longest interval: the device's date was wrong then."""
    furthest = today + INTERVALS[-1] + 1  # a change of time zone can add a day
    return [each for each in waiting(store, person) if not today < each.mistake.due <= furthest]


def answer(store: JsonStore, drill: Drill, right: bool, today: int) -> int | None:
    """Gives the days until it comes back, or None once it is learnt. A miss starts it over."""
    found = store.read(drill.entry)
    same = (it for it in (found.mistakes if found else ()) if it.checksum == drill.mistake.checksum)
    stored = next(same, None)  # None if its person was forgotten meanwhile, in another tab
    mistake = stored or drill.mistake
    if mistake.answered == drill.mistake.answered:  # else another tab had the first answer
        passes = mistake.passes + 1 if right else 0
        days = INTERVALS[min(max(passes, 1), len(INTERVALS)) - 1]
        at = max(now(), mistake.answered + 1)
        mistake = mistake._replace(passes=passes, due=today + days, answered=at)
        if stored:
            training.add_mistakes(store, drill.entry, drill.found._replace(mistakes=[mistake]))
    return None if mistake.passes > len(INTERVALS) else max(1, mistake.due - today)
