"""Which rolls wait unseen in a player's hand, and which have been thrown.

The match has rolled already. Throwing only shows the roll, so it is noted outside the log.
"""

from __future__ import annotations

from collections.abc import Container
from typing import Protocol
from zlib import crc32

from ...engines.core import View
from ...engines.tawli.state import CUBE, MOVE, Seen

NOTE = "thrown"
KEPT = 30  # rolls; one that is undone from further back is thrown again


class Notes(Protocol):
    def get(self, name: str) -> object: ...

    def set(self, name: str, value: object) -> None: ...


def _mark(view: View[Seen]) -> int:
    """The same in every seat's view of a roll."""
    seen = view.table
    facts = (seen["round"], view.turn, seen["dice"], seen["points"], seen["bar"], seen["pips"])
    return crc32(repr((facts, seen["last"] and seen["last"]["dice"])).encode())


class Hand:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes

    @property
    def _thrown(self) -> list[int]:
        noted = self._notes.get(NOTE)
        return [mark for mark in noted if isinstance(mark, int)] if isinstance(noted, list) else []

    def holds(self, view: View[Seen], throwers: Container[int | None]) -> bool:
        """Not a typed roll, a set-up position's, or the opening throw, which is both seats'."""
        seen, options = view.table, view.options
        opening = seen["opening"] and options["variant"] in ("standard", CUBE)
        rolled = seen["phase"] == MOVE and options["dice"] == "rolled" and view.actor is not None
        if view.turn not in throwers or view.result or opening or not rolled:
            return False
        return _mark(view) not in self._thrown

    def throw(self, view: View[Seen]) -> None:
        self._notes.set(NOTE, [*self._thrown, _mark(view)][-KEPT:])

    def played(self, view: View[Seen]) -> None:
        """Rolls that came after this one were undone, and are to be thrown afresh."""
        thrown = self._thrown
        if _mark(view) in thrown:
            self._notes.set(NOTE, thrown[: thrown.index(_mark(view)) + 1])
