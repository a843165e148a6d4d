"""An unfinished attempt at a challenge. The day's challenge has a place of its own."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from ..engines.core import IllegalAction
from ..engines.core.reading import check_text
from ..match import Match
from ..match.link import read_link, write_link
from ..match.record import MAX_ACTION, MAX_RECORD
from .json_store import JsonStore

DAILY = "attempt.daily"


class Attempt(NamedTuple):
    match: Match
    guided: bool = False  # whether the solution is being pointed out


class AttemptSlot:
    def __init__(self, store: JsonStore, level: str, day: int | None = None) -> None:
        """`level` is `<game>.<level id>`; `day` is given for the day's challenge."""
        self._store, self._day = store, day
        self._numbered = f"attempt.{level}"
        self._key = self._numbered if day is None else DAILY

    def open(self) -> Attempt | None:
        return self._store.read(self._key, self._check)

    def take_over(self) -> Attempt | None:
        """The attempt under the level's number, where older releases kept the day's too."""
        attempt = self._store.read(self._numbered, _attempt)
        if attempt and self.keep(attempt):
            self._store.remove(self._numbered)
        return attempt

    def keep(self, attempt: Attempt, pending: str = "") -> bool:
        code = write_link(attempt.match.record)
        fields = {"code": code, "pending": pending, "guided": attempt.guided, "day": self._day}
        return self._store.write(self._key, fields)

    def clear(self) -> None:
        self._store.remove(self._key)

    def _check(self, fields: dict[str, Any]) -> Attempt | None:
        return _attempt(fields) if fields.get("day") == self._day else None


def _attempt(fields: dict[str, Any]) -> Attempt:
    match = Match(read_link(check_text(fields.get("code"), MAX_RECORD, "code")))
    if pending := check_text(fields.get("pending"), MAX_ACTION, "pending"):
        with suppress(IllegalAction):
            match.play(pending)
    return Attempt(match, fields.get("guided") is True)
