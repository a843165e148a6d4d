"""The matches on this device: those under way, and the history."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from ..engines.core import RecordError
from ..engines.core.registry import STANDARD
from ..match import Match, Record
from ..match.imported import is_imported
from ..match.link import read_link, write_link
from ..match.record import MAX_MS
from .entries import DONE, OPEN, REVIEW
from .entry import Entry
from .json_store import JsonStore
from .saved import CONTINUED, RECEIVED, Imported, Saved

MAX_GAP = 8  # the search for a match's copies ends after more deleted ones in a row than this
# How one record of a match stands to another.
SAME, AHEAD, BEHIND, FORKED, NEW = "same", "ahead", "behind", "forked", "new"
FRESH = Saved("")
ARRIVED = Saved("", origin=RECEIVED)
SEATED = Saved("", origin=RECEIVED, seated=True)


def relation(ours: Record, theirs: Record) -> str:
    """How `ours` stands to `theirs`."""
    if ours.rules != theirs.rules and is_imported(ours) and is_imported(theirs):
        ours = replace(ours, rules=theirs.rules)  # two releases have read the same file
    if replace(ours, log=[]) != replace(theirs, log=[]):
        return FORKED
    if any(a != b for a, b in zip(ours.log, theirs.log)):
        return FORKED
    if len(ours.log) == len(theirs.log):
        return SAME
    return AHEAD if len(ours.log) > len(theirs.log) else BEHIND


class Library:
    def __init__(self, store: JsonStore) -> None:
        self._store = store
        self._checked: dict[str, tuple[str, Saved]] = {}  # by key, with the text that it came from

    def under_way(self) -> list[Saved]:
        """The latest first."""
        # A tab killed as its match ended leaves both entries.
        return [each for each in self._listed(OPEN) if not self._store.has(DONE.at(each.key))]

    def history(self) -> list[Saved]:
        """The latest first, imports among them."""
        return self._listed(DONE)

    def imports(self) -> list[Saved]:
        """The latest file first, and each in its own order."""
        found = [(each.imported, each) for each in self._listed(DONE) if each.imported]
        return [each for _, each in sorted(found, key=lambda it: (-it[0].batch, it[0].number))]

    def unsaved(self, key: str) -> bool:
        return any(self._store.unsaved(kind.at(key).key) for kind in (OPEN, DONE))

    def find(self, key: str) -> Saved | None:
        return self._read(DONE.at(key)) or self._read(OPEN.at(key))

    def open(self, saved: Saved) -> Match | None:
        """None, with a warning, if it does not replay. A wrong result in its entry is put right."""
        try:
            match = Match(read_link(saved.code))
        except RecordError as error:
            self._store.reject(self._entry(saved.key).key, error)
            return None
        listed = saved.turn, saved.winners, saved.scores
        if listed != _standing(match) and saved == self._read(DONE.at(saved.key)):
            self.keep(match, saved)
        return match

    def copied_ids(self) -> set[str]:
        """The ids of matches that may have a copy here, even if the first line is deleted."""
        keys = [entry.name for kind in (OPEN, DONE) for entry in self._store.entries(kind)]
        return {key.rpartition("-")[0] for key in keys}

    def add_unchecked(self, head: Record, saved: Saved) -> Saved | None:
        """Put a match into the history as it is described, and leave its replay to `open`.

        None if its key is taken: it must be compared with that line.
        """
        if self._taken(head.id):
            return None
        saved = replace(
            saved,
            key=head.id,
            variant=str(head.options.get("variant", STANDARD)),
            players=head.players,
            updated=saved.updated or _now(),
        )
        self._store.write(DONE.at(saved.key), saved)
        return saved

    def add(self, match: Match, like: Saved = FRESH, archived: bool = False) -> Saved:
        """Keep a match under a key of its own."""
        key = next(key for key in _keys(match.id) if not self._taken(key))
        bare = like is FRESH or like is ARRIVED
        if bare and match.result and is_imported(match.record):  # it came by a link
            like = replace(like, imported=Imported.of(match.record.tags, _now(), 0))
        elif match.record.log and not (match.result or like.code or like.origin):
            like = replace(like, origin=CONTINUED)
        return self.keep(match, replace(like, key=key), archived)

    def keep(self, match: Match, saved: Saved, archived: bool = False) -> Saved:
        """`archived` puts even an unfinished match, such as an imported one, into the history.

        It is dated now, unless `saved` has a date.
        """
        turn, winners, scores = _standing(match)
        saved = replace(
            saved,
            game=match.game,
            variant=str(match.record.options["variant"]),
            code=write_link(match.record),
            players=match.record.players,
            scores=scores,
            turn=turn,
            winners=winners,
            reason=match.result.reason if match.result else "",
            left=list(match.steps[-1].left),
            updated=saved.updated or _now(),
            spent=min(max(saved.spent, 0), MAX_MS),
            tally=saved.tally or [0] * match.seats,
        )
        under_way, done = OPEN.at(saved.key), DONE.at(saved.key)
        if saved.turn is None or archived or self._store.has(done):
            self._store.write(done, saved, under_way.key if self._store.has(under_way) else "")
        else:
            self._store.write(under_way, saved)
        return saved

    def home_of(self, record: Record) -> tuple[Saved | None, str]:
        """The saved match that a record from elsewhere belongs to, and how the record stands."""
        standings: dict[str, Saved] = {}
        gaps = 0
        for key in _keys(record.id):
            saved = self.find(key)
            gaps = 0 if saved else gaps + 1
            if gaps > MAX_GAP:
                break
            if saved and (theirs := self._record(saved)):
                standings.setdefault(relation(record, theirs), saved)
        for standing in (SAME, BEHIND, AHEAD):
            if standing in standings:
                return standings[standing], standing
        return None, FORKED if standings else NEW

    def receive(
        self, match: Match, like: Saved = ARRIVED, archived: bool = False
    ) -> tuple[Saved, str]:
        """Move a saved match on, but never back; keep what forks from it as a copy."""
        saved, standing = self.home_of(match.record)
        if saved is None:
            return self.add(match, like, archived), standing
        if standing == AHEAD:
            like = replace(like, key=saved.key, tally=saved.tally, imported=saved.imported)
            like = replace(like, origin=saved.origin or like.origin)
            like = replace(like, helped=saved.helped or like.helped)
            saved = self.keep(match, like, archived)
        return saved, standing

    def remove(self, key: str) -> None:
        """If the browser refuses, the store warns, and the match is still found."""
        if self._store.remove(DONE.at(key).key, even_newer=True):
            self._store.remove(OPEN.at(key).key, even_newer=True)
            if self._store.has(REVIEW.at(key)):
                self._store.remove(REVIEW.at(key).key, even_newer=True)

    def _entry(self, key: str) -> Entry[Saved]:
        return DONE.at(key) if self._store.has(DONE.at(key)) else OPEN.at(key)

    def _taken(self, key: str) -> bool:
        return self._store.has(OPEN.at(key)) or self._store.has(DONE.at(key))

    def _record(self, saved: Saved) -> Record | None:
        try:
            return read_link(saved.code)
        except RecordError:
            return None

    def _read(self, entry: Entry[Saved]) -> Saved | None:
        """Checking is slow over thousands of entries, so each text is checked only once."""
        text, known = self._store.text(entry.key), self._checked.get(entry.name)
        if text is None:
            return None
        if known and known[0] == text:
            return known[1]
        if saved := self._store.decode(entry, text):
            self._checked[entry.name] = text, saved
        return saved

    def _listed(self, kind: Entry[Saved]) -> list[Saved]:
        found = map(self._read, self._store.entries(kind))
        return sorted(filter(None, found), key=lambda saved: -saved.updated)


def _standing(match: Match) -> tuple[int | None, list[int], list[float]]:
    """Whose turn it is, the winners and the scores."""
    result = match.result
    scores = result.scores if result else match.rules.scores(match.state)
    return match.turn, list(result.winners if result else ()), list(scores)


def _now() -> int:
    return int(time.time() * 1000)


def _keys(match_id: str) -> Iterator[str]:
    yield match_id
    yield from (f"{match_id}-{number}" for number in count(2))
