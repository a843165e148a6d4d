"""Unfinished attempts at challenges: one for each level, and one for the day's challenge."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from ..engines.core import IllegalAction, RecordError
from ..match import Match
from ..match.link import read_link, write_link
from .entries import ATTEMPT, StoredAttempt
from .entry import Entry
from .json_store import JsonStore


class Attempt(NamedTuple):
    match: Match
    guided: bool = False  # whether the solution is being pointed out


class AttemptSlot:
    def __init__(self, store: JsonStore, level: str, day: int | None = None) -> None:
        """`level` is `<game>.<level id>`; `day` is given for the day's challenge."""
        self._store, self._day = store, day
        self._level_entry = ATTEMPT.at(level)
        self._entry = self._level_entry if day is None else ATTEMPT.at("daily")

    def open(self) -> Attempt | None:
        return self._open(self._entry, self._day)

    def take_over(self) -> Attempt | None:
        """Move the level's attempt here. Release 1.0.0 stored the day's under its level."""
        attempt = self._open(self._level_entry, None)
        if attempt and self.keep(attempt):
            self._store.remove(self._level_entry.key)
        return attempt

    def keep(self, attempt: Attempt, pending: str = "") -> bool:
        stored = StoredAttempt(write_link(attempt.match.record), pending, attempt.guided, self._day)
        return self._store.write(self._entry, stored)

    def clear(self) -> None:
        self._store.remove(self._entry.key)

    def _open(self, entry: Entry[StoredAttempt], day: int | None) -> Attempt | None:
        stored = self._store.read(entry)
        if stored is None or stored.day != day:
            return None
        try:
            match = Match(read_link(stored.code))
        except RecordError as error:
            self._store.reject(entry.key, error)
            return None
        if stored.pending:
            with suppress(IllegalAction):
                match.play(stored.pending)
        return Attempt(match, stored.guided)
