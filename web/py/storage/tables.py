"""This device's online tables, for screens that have not loaded the code of online play.

A table's state is stored under a slot. While the table is in use, the slot is its room, and it has
a summary for the menu. A table that was left moves to a slot of its own, so that the invitation
can be used again, and stays there until the others have been told.
"""

from __future__ import annotations

import time
from contextlib import suppress
from typing import NamedTuple

from ..engines.core import RecordError
from .entries import DAMAGED, LEAVING, ONLINE_STATE, TABLE, PendingLeave, TableSummary
from .json_store import JsonStore

DAY_MS = 86_400_000
DAYS_KEPT = 30
FINISHED_KEPT = 4
DAYS_TOLD = 3  # for so long, those who were offline are told that this device has left
BETWEEN_MATCHES_MS = DAY_MS // 2  # a finished table stays in the menu for so long, if others sit


class OnlineTable(NamedTuple):
    room: str
    game: str
    route: str
    names: list[str]


def now() -> int:
    return int(time.time() * 1000)


def live_tables(store: JsonStore) -> list[OnlineTable]:
    """Those that the menu shows, the latest first."""
    return [
        OnlineTable(room, each.game, each.route, each.names)
        for room, each in _summaries(store)
        if each.live or (each.company and now() - each.updated < BETWEEN_MATCHES_MS)
    ]


def list_table(
    store: JsonStore,
    table: OnlineTable,
    variant: str,
    live: bool,
    company: bool,
    until: int | None = None,
) -> bool:
    """Store a table's summary. False if it is only in memory."""
    summary = TableSummary(
        table.game, variant, table.route, table.names, now(), live, company, until
    )
    return store.write(TABLE.at(table.room), summary)


def forget_slot(store: JsonStore, slot: str) -> None:
    for kind in (TABLE, LEAVING, ONLINE_STATE):
        store.remove(kind.at(slot).key)


def forget_old(store: JsonStore) -> None:
    """Delete old and finished tables: they take much room, and their matches are in the history."""
    finished = 0
    for room, each in _summaries(store):
        finished += not each.live
        surplus = finished > FINISHED_KEPT and not each.live
        if surplus or now() - each.updated > DAYS_KEPT * DAY_MS:
            forget_slot(store, room)


def begin_leaving(store: JsonStore, room: str, game: str) -> None:
    in_use, slot = ONLINE_STATE.at(room), f"{room}.{now()}"
    state = store.read(in_use)
    store.remove(TABLE.at(room).key)
    if state:
        store.write(LEAVING.at(slot), PendingLeave(slot, game, now() + DAYS_TOLD * DAY_MS))
        store.write(ONLINE_STATE.at(slot), state, replaces=in_use.key)


def pending_leaves(store: JsonStore) -> list[PendingLeave]:
    """Those whose time is up are deleted."""
    pending = []
    for leave in filter(None, map(store.read, store.entries(LEAVING))):
        if leave.until > now():
            pending.append(leave)
        else:
            forget_slot(store, leave.slot)
    return pending


def _summaries(store: JsonStore) -> list[tuple[str, TableSummary]]:
    """Each with its room, the latest first."""
    _recover(store)
    found = [(entry.name, each) for entry in store.entries(TABLE) if (each := store.read(entry))]
    return sorted(found, key=lambda pair: -pair[1].updated)


def _recover(store: JsonStore) -> None:
    """Release 1.0.0 set aside as damaged the summary of any table with over four people."""
    for damaged in store.entries(DAMAGED):
        if entry := TABLE.match(damaged.name.rpartition(".")[0]):
            with suppress(RecordError):
                summary = entry.decode(store.read(damaged) or "")
                wanted = store.has(ONLINE_STATE.at(entry.name)) and not store.has(entry)
                if not wanted or store.write(entry, summary):
                    store.remove(damaged.key)
