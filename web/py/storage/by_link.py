"""The matches by link on this device, as the menu and a backup need them."""

from __future__ import annotations

from ..match.link import read_link
from .entries import BY_LINK, UNSENT, StoredSeat
from .json_store import JsonStore

ROUTE = "#/link/"


def stored_seats(store: JsonStore) -> list[StoredSeat]:
    return [each for each in map(store.read, store.entries(BY_LINK)) if each]


def under_way(store: JsonStore) -> list[StoredSeat]:
    """Those that wait for this player first. A match is not done until its last link is sent."""
    listed = [each for each in stored_seats(store) if each.turn is not None or each.link == UNSENT]
    return sorted(listed, key=lambda it: (it.turn != it.seat and it.link != UNSENT, -it.updated))


def restore(store: JsonStore, theirs: StoredSeat) -> None:
    """Move a match on, but never back, and never onto another line of play."""
    entry, log = BY_LINK.at(theirs.key), read_link(theirs.code).log
    if ours := store.read(entry):
        known = read_link(ours.code).log
        if ours.secret != theirs.secret or len(log) <= len(known) or log[: len(known)] != known:
            return
    store.write(entry, theirs._replace(restored=True))
