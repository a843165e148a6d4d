"""What a match's screen keeps across a reload, outside the log: a hand's order, an unread sheet."""

from __future__ import annotations

from typing import Any
from zlib import crc32

from ..engines.core import View
from .entries import NOTES
from .json_store import JsonStore

MATCHES_KEPT = 20  # the latest ones


class MatchNotes:
    """JSON values by name. Whoever gets one must check it, since storage can hold anything."""

    def __init__(self, store: JsonStore, match: str) -> None:
        """With a blank `match`, the notes last only as long as this object."""
        self._store, self._match = store, match
        self._values = self._all().get(match, {})

    def get(self, name: str) -> object:
        return self._values.get(name)

    def set(self, name: str, value: object) -> None:
        """None removes the note."""
        if value == self._values.get(name):
            return
        values = {**self._values, name: value}
        self._values = {key: each for key, each in values.items() if each is not None}
        if self._match:
            others = [pair for pair in self._all().items() if pair[0] != self._match]
            latest = [*others, (self._match, self._values)][-MATCHES_KEPT:]
            self._store.write(NOTES, dict(latest))

    def clear(self) -> None:
        for name in list(self._values):
            self.set(name, None)

    def _all(self) -> dict[str, dict[str, Any]]:
        return self._store.read(NOTES) or {}


class RoundNote:
    """The latest end of a round that this device showed, and whether its score sheet was read.

    An unread one is kept as a whole view, because an online table keeps no earlier ones.
    """

    def __init__(self, notes: MatchNotes) -> None:
        self._notes = notes

    def note(self, view: View[Any], read: bool) -> None:
        self._notes.set("round_read", _fingerprint(view) if read else None)
        text = view.dumps()
        self._notes.set("round", None if read else [text, crc32(text.encode())])

    def is_read(self, view: View[Any]) -> bool:
        return self._notes.get("round_read") == _fingerprint(view)

    @property
    def unread(self) -> View[Any] | None:
        match self._notes.get("round"):
            case [str(text), checksum] if text.isascii() and crc32(text.encode()) == checksum:
                return View.loads(text)
        return None


def _fingerprint(view: View[Any]) -> str:
    """The same in every seat's view of a step."""
    return f"{view.actor} {view.action} {view.scores}"
