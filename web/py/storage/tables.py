"""This device's online tables, for screens that have not loaded their code.

`online.<slot>` holds a table's keys and match. A table that is in use has its room as its slot,
and a few words for the menu in `table.<room>`. One that was left moves to a slot of its own, so
that the invitation can be used again, and `leaving.<slot>` says until when the others are told.
"""

from __future__ import annotations

import time
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from ..engines.core import RecordError
from ..engines.core.reading import check_bool, check_int, check_list, check_text, read_json
from ..engines.core.registry import GAMES
from ..match.record import MAX_TEXT
from .json_store import DAMAGED, MAX_ENTRY, JsonStore, fields_of

SUMMARY, STATE, LEAVING = "table.", "online.", "leaving."
MAX_NAMES = 256
MAX_TIME = 10**14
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


class Parting(NamedTuple):
    """A table that this device has left or closed, whose people may not all have heard."""

    slot: str
    game: str
    until: int  # ms since 1970


class _Summary(NamedTuple):
    table: OnlineTable
    updated: int
    live: bool  # a match is being played or prepared
    company: bool  # others are at the table, which is open

    @property
    def in_menu(self) -> bool:
        return self.live or (self.company and now() - self.updated < BETWEEN_MATCHES_MS)


def now() -> int:
    return int(time.time() * 1000)


def live_tables(store: JsonStore) -> list[OnlineTable]:
    return [each.table for each in _summaries(store) if each.in_menu]


def list_table(
    store: JsonStore, table: OnlineTable, variant: str, live: bool, company: bool
) -> bool:
    """Whether the summary reached the store."""
    shown = {"game": table.game, "variant": variant, "route": table.route, "names": table.names}
    state = {"updated": now(), "live": live, "company": company}
    return store.write(SUMMARY + table.room, shown | state)


def forget_table(store: JsonStore, table: OnlineTable) -> None:
    forget_slot(store, table.room)


def forget_slot(store: JsonStore, slot: str) -> None:
    for kind in (SUMMARY, LEAVING, STATE):
        store.remove(kind + slot)


def forget_old(store: JsonStore) -> None:
    """A finished match is in the history by now, and its table takes much room."""
    finished = 0
    for each in _summaries(store):
        finished += not each.live
        surplus = finished > FINISHED_KEPT and not each.live
        if surplus or now() - each.updated > DAYS_KEPT * DAY_MS:
            forget_table(store, each.table)


def begin_parting(store: JsonStore, room: str, game: str) -> None:
    state, slot = store.text(STATE + room), f"{room}.{now()}"
    store.remove(SUMMARY + room)
    if state:
        store.write(LEAVING + slot, {"game": game, "until": now() + DAYS_TOLD * DAY_MS})
        store.put(STATE + slot, state, replaces=STATE + room)


def partings(store: JsonStore) -> list[Parting]:
    """Those whose time is up are forgotten."""
    keys = store.keys(LEAVING)
    found = [store.read(key, partial(_check_parting, key[len(LEAVING) :])) for key in keys]
    for parting in found:
        if parting and parting.until <= now():
            forget_slot(store, parting.slot)
    return [parting for parting in found if parting and parting.until > now()]


def _summaries(store: JsonStore) -> list[_Summary]:
    """The latest first."""
    _recover(store)
    found = (store.read(key, partial(_check, key[len(SUMMARY) :])) for key in store.keys(SUMMARY))
    return sorted(filter(None, found), key=lambda each: -each.updated)


def _recover(store: JsonStore) -> None:
    """Release 1.0.0 set aside as damaged the summary of any table with over four people."""
    for key in store.keys(DAMAGED + SUMMARY):
        room, text = key[len(DAMAGED + SUMMARY) :].partition(".")[0], store.text(key) or ""
        with suppress(RecordError):
            _check(room, fields_of(read_json(text, MAX_ENTRY)))
            wanted = store.text(STATE + room) and not store.text(SUMMARY + room)
            if not wanted or store.put(SUMMARY + room, text):
                store.remove(key)


def _game(fields: dict[str, Any]) -> str:
    if (game := check_text(fields.get("game"), 40, "game")) not in GAMES:
        raise RecordError("newer_version")
    return game


def _check(room: str, fields: dict[str, Any]) -> _Summary:
    game, route = _game(fields), check_text(fields.get("route"), 2000, "route")
    if not route.startswith("#/join/"):
        raise RecordError("bad_field", field="table")
    names = check_list(fields.get("names"), 0, MAX_NAMES, "names")
    return _Summary(
        OnlineTable(room, game, route, [check_text(name, MAX_TEXT, "names") for name in names]),
        check_int(fields.get("updated", 0), 0, MAX_TIME, "updated"),
        check_bool(fields.get("live"), "live"),
        check_bool(fields.get("company", False), "company"),
    )


def _check_parting(slot: str, fields: dict[str, Any]) -> Parting:
    return Parting(slot, _game(fields), check_int(fields.get("until"), 0, MAX_TIME, "until"))
