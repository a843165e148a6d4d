"""The people who play on this device, and their results, which outlast the history."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any, TypeVar

from ..match.names import read_name
from . import training
from .entries import DONE, PEOPLE, RESULTS, SETTINGS
from .entry import Entry
from .json_store import JsonStore
from .library import Library
from .person import COLOURS, PICTURES, UNNAMED, Person, name_key
from .played import AWAY, Played, Results, Sitter

T = TypeVar("T")


class People:
    def __init__(self, store: JsonStore, library: Library) -> None:
        self._store, self.library = store, library
        self._checked: dict[str, tuple[str | None, Any]] = {}  # by key, with its text

    def names(self) -> list[str]:
        """The most recent first."""
        return [person.name for person in self.everyone() if person.name]

    def everyone(self) -> list[Person]:
        """The most recent first, with the unnamed player if they have played."""
        self.results()
        return list(self._people())

    def find(self, name: str) -> Person | None:
        """Who has this name, or had it last."""
        return _find(self._people(), name)

    def current_name(self, name: str) -> str:
        """What a name that was stored earlier, as in a match or a set-up, has since become."""
        person = self.find(name)
        return person.name if person and person.key != name_key(name) else name

    def picture(self, name: str) -> str:
        person = self.find(name) if name_key(name) else None
        return person.picture if person and person.picture in COLOURS + PICTURES else ""

    def remember(self, names: Iterable[str]) -> None:
        """Put them first, in this order. Blank and generated names are no people."""
        people, now = self.everyone(), int(time.time() * 1000)
        for name in reversed([read_name(name[:255]) for name in names]):
            if key := name_key(name):
                people = [it._replace(former=[k for k in it.former if k != key]) for it in people]
                _meet(people, name, now := max([now, *(it.used + 1 for it in people)]))
        self.keep(people)

    def results(self) -> Results:
        """With each match that the history has gained. Of a match's copies, the first to end."""
        results = self._read(RESULTS) or {}
        keys = (key[len(DONE.prefix) :] for key in self._store.keys(DONE.prefix))
        found = (self.library.find(key) for key in keys if key.partition("-")[0] not in results)
        new: Results = {}
        for saved in sorted(filter(None, found), key=lambda saved: saved.updated):
            if saved.turn is None or saved.imported:
                new.setdefault(saved.key.partition("-")[0], Played.of(saved))
        new |= self._orphaned(results)
        return self._add(results, new, list(self._people())) if new else results

    def _orphaned(self, results: Results) -> Results:
        """Those whose person is missing, as when storage had room for only one of the entries."""
        keys = {key for person in self._people() for key in person.all_keys}
        names = {it for each in results.values() if each for it in each.seats}
        missing = {it for it in names if isinstance(it, str) and name_key(it) not in keys}
        return {
            match: played._replace(searched=False)
            for match, played in (results.items() if missing else ())
            if played and missing.intersection(played.seats)
        }

    @property
    def unsaved(self) -> bool:
        """Whether the people, with their feats, are only in memory."""
        return self._store.unsaved(PEOPLE.key)

    def keep(self, people: list[Person], results: Results | None = None) -> None:
        self._write(PEOPLE, sorted(people, key=lambda person: -person.used))
        if results is not None:
            self._write(RESULTS, results)

    def reassign_training(self, person: Person, name: str | None) -> None:
        """Their drills, progress and puzzle ratings go to `name`. None deletes them."""
        training.reassign(self._store, person.all_keys, name)

    def merge_people(self, theirs: list[Person]) -> None:
        """From a backup or another tab. The names and pictures of this device stand."""
        people = list(self._people())
        for person in theirs:
            if ours := _find(people, person.name):
                people[people.index(ours)] = ours.joined(person)
            else:
                people.append(person)
        own = {person.key for person in people}
        self.keep([it._replace(former=[k for k in it.former if k not in own]) for it in people])

    def merge_results(self, theirs: Results) -> None:
        """A seat whose person was forgotten here gets them back."""
        results, new = self._read(RESULTS) or {}, {}
        for match, played in theirs.items():
            if match not in results:
                new[match] = played
            elif played and (ours := results[match]) and len(ours.seats) == len(played.seats):
                seats = [b if a is None else a for a, b in zip(ours.seats, played.seats)]
                if seats != ours.seats:
                    new[match] = ours._replace(seats=seats)
        self._add(results, new, list(self._people()))

    def _add(self, results: Results, new: Results, people: list[Person]) -> Results:
        """Each seat gets its person's name. Those at other devices become no people here."""
        online = (self._store.read(SETTINGS) or {}).get("online.name")
        own = name_key(online) if isinstance(online, str) else UNNAMED

        def seated(sitter: Sitter, played: Played) -> Sitter:
            if not isinstance(sitter, str):
                return sitter
            if played.kind == AWAY and not _find(people, sitter) and name_key(sitter) != own:
                return None
            return _meet(people, sitter, played.at).name

        results = results | new
        counted = [(match, played) for match, played in new.items() if played]
        # The latest spelling of a name is the one kept.
        for match, played in sorted(counted, key=lambda it: (it[1].kind == AWAY, -it[1].at)):
            results[match] = played._replace(seats=[seated(it, played) for it in played.seats])
        self.keep(people, results)
        return results

    def _people(self) -> list[Person]:
        return self._read(PEOPLE) or []

    def _read(self, entry: Entry[T]) -> T | None:
        """Checking is slow over thousands of results, so each text is checked only once."""
        text = self._store.text(entry.key)
        if entry.key not in self._checked or self._checked[entry.key][0] != text:
            self._checked[entry.key] = text, self._store.read(entry)
        value: T | None = self._checked[entry.key][1]
        return value

    def _write(self, entry: Entry[T], value: T) -> None:
        if value != (self._read(entry) or type(value)()):
            text = entry.encode(value)
            self._checked[entry.key] = text, value
            self._store.put(entry.key, text)


def _find(people: list[Person], name: str) -> Person | None:
    key = name_key(name)
    return next((person for person in people if person.key == key or key in person.former), None)


def _meet(people: list[Person], name: str, at: int) -> Person:
    """Note in `people` that someone played. A new person gets the colour that is least used."""
    name = read_name(name[:255])
    if person := _find(people, name):
        if at > person.used:
            people[people.index(person)] = person._replace(used=at)
        return person
    colour = min(COLOURS, key=[each.picture for each in people if each.name].count)
    people.append(Person(name if name_key(name) else UNNAMED, colour, at, [], {}))
    return people[-1]
