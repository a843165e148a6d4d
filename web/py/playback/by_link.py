"""A match by link as the table's source: saved at every action, and shared with other tabs."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress

from ..by_link import Seat, SharedMatch
from ..engines.core import IllegalAction, RecordError
from ..storage.by_link import stored_seats
from ..storage.entries import BY_LINK, SENT, UNSENT, StoredSeat
from ..storage.json_store import JsonStore
from ..storage.library import SEATED, Library
from .local import Bots, LocalMatch

KEPT_AFTER_END = 30 * 24 * 3600 * 1000  # ms; the history keeps the match itself


def open_seat(store: JsonStore, key: str) -> tuple[Seat, StoredSeat] | None:
    """None if this device has no such match, or, with a warning, if it does not replay."""
    entry = BY_LINK.at(key)
    if (stored := store.read(entry)) is None:
        return None
    try:
        shared = SharedMatch.read(stored.code)
        if stored.seat not in shared.seals:
            raise RecordError("altered")
    except RecordError as error:
        store.reject(entry.key, error)
        return None
    return Seat(stored.seat, bytes.fromhex(stored.secret), shared), stored


def save_seat(
    store: JsonStore, seat: Seat, sent: bool = False, pending: str = "", restored: bool = False
) -> StoredSeat:
    """A match that is over goes to the history too."""
    match = seat.match
    stored = StoredSeat(
        key=match.id,
        game=match.game,
        variant=str(match.record.options["variant"]),
        names=[player.name for player in match.record.players],
        seat=seat.number,
        secret=seat.secret.hex(),
        code=seat.shared.code(),
        turn=seat.shared.awaited,
        link=(SENT if sent else UNSENT) if seat.must_send else "",
        pending=pending,
        restored=restored,
        updated=int(time.time() * 1000),
    )
    store.write(BY_LINK.at(stored.key), stored)
    if match.result:
        Library(store).receive(match, SEATED)
    return stored


def save_new_seat(store: JsonStore, seat: Seat) -> None:
    """Raises RecordError if the secret cannot be stored: the next link opens in a new page."""
    now = time.time() * 1000
    for old in stored_seats(store):
        if old.turn is None and old.link != UNSENT and old.updated < now - KEPT_AFTER_END:
            store.remove(BY_LINK.at(old.key).key)
    key = BY_LINK.at(save_seat(store, seat).key).key
    if store.unsaved(key):
        store.remove(key)
        raise RecordError("no_room")


class WatchedMatch(LocalMatch):
    """A link's match, for a browser that has no seat in it."""

    takes_outcomes = False

    @property
    def here(self) -> Sequence[int]:
        return ()

    def bot_to_act(self) -> int | None:
        return None


class MatchByLink(LocalMatch):
    takes_outcomes = False

    def __init__(self, seat: Seat, stored: StoredSeat, store: JsonStore, bots: Bots) -> None:
        super().__init__(seat.match, bots)
        self.seat, self.stored, self._store = seat, stored, store
        self.key, self.watching = stored.key, seat.number
        self._rested_at: tuple[int, int] | None = None
        self._begun = ""
        self._overtaken()

    @property
    def here(self) -> Sequence[int]:
        return () if self.seat.number in self.left else (self.seat.number,)

    @property
    def live(self) -> bool:
        return False

    @property
    def link(self) -> str | None:
        """The code to send, once the table has shown all that it holds.

        With more than two seats, a link that came for another may be passed on.
        """
        seat = self.seat
        wanted = seat.must_send or (self.match.seats > 2 and not seat.holds_turn)
        return self.stored.code if wanted and self._rested_at == (self.epoch, self.last) else None

    def idle(self) -> None:
        super().idle()
        if self._rested_at != (self.epoch, self.last):
            self._rested_at = self.epoch, self.last
            if self.link:
                self.changed()

    def play(self, action: str, seat: int) -> None:
        if not self._overtaken():
            self.seat.play(action, seat)
            self._save()

    def begin(self, action: str) -> None:
        if not self._overtaken():
            self.stored, self._begun = save_seat(self._store, self.seat, pending=action), action

    def can_resign(self) -> bool:
        return self.seat.can_resign

    def can_undo(self, seat: int) -> bool:
        return self.seat.can_undo

    def undo(self, seat: int) -> None:
        if not self._overtaken():
            self.seat.undo()
            self.epoch += 1
            self._save()

    def bot_to_act(self) -> int | None:
        return super().bot_to_act() if self.seat.holds_turn else None

    def mark_sent(self, code: str) -> None:
        """The share sheet may have stood open while another tab went on."""
        self.follow()
        if self.stored.code == code and self.stored.link == UNSENT:
            self.stored = self.stored._replace(link=SENT)
            self._store.write(BY_LINK.at(self.key), self.stored)
            self.changed()

    def follow(self) -> bool:
        """Take up what another tab has stored. True if the match has changed."""
        stored = self._store.read(BY_LINK.at(self.key))
        if stored is None or stored == self.stored:
            return False
        if stored.code == self.stored.code:
            self.stored = stored
            self.changed()
            return False
        if opened := open_seat(self._store, self.key):
            self.seat, self.stored = opened
            self.match, self._begun = self.seat.match, ""
            self.epoch += 1
            self.moved()
        return True

    def _overtaken(self) -> bool:
        """Whether another page has acted first. A shot that it began counts, and is played now."""
        changed, pending = self.follow(), self.stored.pending
        if pending in ("", self._begun):
            return changed
        with suppress(IllegalAction):
            self.seat.play(pending)
        self.epoch += 1
        self._save()
        return True

    def _save(self) -> None:
        self.stored, self._begun = save_seat(self._store, self.seat), ""
        self.moved()
