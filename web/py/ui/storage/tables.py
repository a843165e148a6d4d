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

from ...engines.core import RecordError
from ...engines.core.reading import flag, listed, read_json, whole, words
from ...engines.core.registry import GAMES
from ...match.record import MAX_TEXT
from .shelf import DAMAGED, MAX_ENTRY, Shelf, fields_of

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


def live_tables(shelf: Shelf) -> list[OnlineTable]:
    return [each.table for each in _summaries(shelf) if each.in_menu]


def list_table(shelf: Shelf, table: OnlineTable, variant: str, live: bool, company: bool) -> bool:
    """Whether the summary reached the store."""
    shown = {"game": table.game, "variant": variant, "route": table.route, "names": table.names}
    state = {"updated": now(), "live": live, "company": company}
    return shelf.write(SUMMARY + table.room, shown | state)


def forget_table(shelf: Shelf, table: OnlineTable) -> None:
    forget_slot(shelf, table.room)


def forget_slot(shelf: Shelf, slot: str) -> None:
    for kind in (SUMMARY, LEAVING, STATE):
        shelf.remove(kind + slot)


def forget_old(shelf: Shelf) -> None:
    """A finished match is in the history by now, and its table takes much room."""
    finished = 0
    for each in _summaries(shelf):
        finished += not each.live
        surplus = finished > FINISHED_KEPT and not each.live
        if surplus or now() - each.updated > DAYS_KEPT * DAY_MS:
            forget_table(shelf, each.table)


def begin_parting(shelf: Shelf, room: str, game: str) -> None:
    state, slot = shelf.text(STATE + room), f"{room}.{now()}"
    shelf.remove(SUMMARY + room)
    if state:
        shelf.write(LEAVING + slot, {"game": game, "until": now() + DAYS_TOLD * DAY_MS})
        shelf.put(STATE + slot, state, replaces=STATE + room)


def partings(shelf: Shelf) -> list[Parting]:
    """Those whose time is up are forgotten."""
    keys = shelf.keys(LEAVING)
    found = [shelf.read(key, partial(_check_parting, key[len(LEAVING) :])) for key in keys]
    for parting in found:
        if parting and parting.until <= now():
            forget_slot(shelf, parting.slot)
    return [parting for parting in found if parting and parting.until > now()]


def _summaries(shelf: Shelf) -> list[_Summary]:
    """The latest first."""
    _recover(shelf)
    found = (shelf.read(key, partial(_check, key[len(SUMMARY) :])) for key in shelf.keys(SUMMARY))
    return sorted(filter(None, found), key=lambda each: -each.updated)


def _recover(shelf: Shelf) -> None:
    """Release 1.0.0 set aside as damaged the summary of any table with over four people."""
    for key in shelf.keys(DAMAGED + SUMMARY):
        room, text = key[len(DAMAGED + SUMMARY) :].partition(".")[0], shelf.text(key) or ""
        with suppress(RecordError):
            _check(room, fields_of(read_json(text, MAX_ENTRY)))
            wanted = shelf.text(STATE + room) and not shelf.text(SUMMARY + room)
            if not wanted or shelf.put(SUMMARY + room, text):
                shelf.remove(key)


def _game(fields: dict[str, Any]) -> str:
    if (game := words(fields.get("game"), 40, "game")) not in GAMES:
        raise RecordError("newer_version")
    return game


def _check(room: str, fields: dict[str, Any]) -> _Summary:
    game, route = _game(fields), words(fields.get("route"), 2000, "route")
    if not route.startswith("#/join/"):
        raise RecordError("bad_field", field="table")
    names = listed(fields.get("names"), 0, MAX_NAMES, "names")
    return _Summary(
        OnlineTable(room, game, route, [words(name, MAX_TEXT, "names") for name in names]),
        whole(fields.get("updated", 0), 0, MAX_TIME, "updated"),
        flag(fields.get("live"), "live"),
        flag(fields.get("company", False), "company"),
    )


def _check_parting(slot: str, fields: dict[str, Any]) -> Parting:
    return Parting(slot, _game(fields), whole(fields.get("until"), 0, MAX_TIME, "until"))
