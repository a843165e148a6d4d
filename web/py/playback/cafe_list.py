"""The café's last list of a player's tables, kept for when it is out of reach."""

from __future__ import annotations

from contextlib import suppress

from ..engines.core import RecordError
from ..online.cafe import messages as c
from ..online.cafe.wire import LINE
from ..storage.entries import CAFE_LIST, StoredList
from ..storage.json_store import JsonStore
from ..storage.tables import now

STORE_EVERY_MS = 60_000  # while only the times change


class KnownTables:
    def __init__(self, store: JsonStore, player: str) -> None:
        self.fresh = False  # whether the café has answered since
        self.idle_days = 0
        self._store, self._player = store, player
        self._tables: list[c.Listed] = []
        self._at = self._stored_at = 0
        if (stored := store.read(CAFE_LIST)) and stored.player == player:
            with suppress(RecordError):
                if isinstance(reply := LINE.decode_reply(stored.reply, "", 0), c.MyTables):
                    self._tables, self._at = list(reply.tables), stored.at
                    self.idle_days = stored.idle_days

    def update(self, reply: c.MyTables, idle_days: int) -> None:
        changed = _timeless(reply.tables) != _timeless(self._tables)
        self._tables, self._at = list(reply.tables), now()
        self.idle_days, self.fresh = idle_days, True
        if changed or self._at - self._stored_at >= STORE_EVERY_MS:
            stored = StoredList(self._player, self._at, idle_days, LINE.encode(reply))
            self._store.write(CAFE_LIST, stored)
            self._stored_at = self._at

    def tables(self) -> list[c.Listed]:
        """With the time that has passed since taken off."""
        since = max(0, now() - self._at)
        return [
            each if each.left_ms is None else each._replace(left_ms=max(0, each.left_ms - since))
            for each in self._tables
        ]


def _timeless(tables: list[c.Listed]) -> list[c.Listed]:
    return [each._replace(left_ms=None, idle_ms=0) for each in tables]
