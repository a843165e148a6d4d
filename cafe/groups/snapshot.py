"""Reads all that a group's screen shows."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from joodi.online.cafe import groups as g
from joodi.online.cafe.messages import Venue
from joodi.online.cafe.pace import is_slow

from ..referee.group_table import Shown
from ..referee.summary import Summary
from ..store.schema import tables
from . import members, records, talk
from .members import Member

MAX_TABLES = 40
READ_TABLES = 200  # the latest to have changed
DESERTED_MS = 3 * 3_600_000  # after so long, a live table that nobody is at is not shown

Part = Callable[[Connection, str], Any]  # a query for a group, giving JSON


class Reading(NamedTuple):
    shared: g.Snapshot
    members: dict[str, Member]  # those who are in, by lasting key
    lines: list[g.Line]
    erasures: int

    def seen_by(self, member: Member) -> g.Snapshot:
        return replace(self.shared, me=member.number, calls=member.calls, read=member.read)


def read(
    db: Connection, group: str, heard: Callable[[int], int], parts: Mapping[str, Part], now: int
) -> Reading | None:
    """`heard` gives the last line that all have, after so many erasures."""
    if not (row := members.read_group(db, group)):
        return None
    lines, played = talk.after(db, group, heard(row.erasures)), records.latest(db, group)
    named = talk.speakers(db, group) | {seat.member for each in played for seat in each.seats}
    found, here = list(_under_way(db, group, now))[:MAX_TABLES], members.here(db, group)
    added = {name: part(db, group) for name, part in parts.items()}
    # Last, so that nobody is sent what followed their removal.
    everyone = members.everyone(db, group)
    numbers = {each.player: each.number for each in everyone}
    listed = tuple(
        g.Member(each.number, each.name, each.active and each.number in here, not each.active)
        for each in everyone
        if each.active or each.number in named
    )
    shown = tuple(_table(*each, numbers) for each in found)
    about = group, row.title, row.link, row.owner
    shared = g.Snapshot(*about, listed, shown, played, row.caller, row.called, added, 0, False, 0)
    return Reading(shared, {e.player: e for e in everyone if e.active}, lines, row.erasures)


def _under_way(db: Connection, group: str, now: int) -> Iterator[tuple[str, str, Summary]]:
    query = select(*tables.c["id", "game", "changed", "summary"])
    query = query.where(tables.c.venue == Venue("group", group).text)
    for row in db.execute(query.order_by(tables.c.changed.desc()).limit(READ_TABLES)).all():
        if (summary := Summary.read(json.loads(row.summary))).shown:
            shown = Shown(*summary.shown)
            waits = is_slow(summary.timer) or now - row.changed < DESERTED_MS
            if shown.attended or (waits and shown.stage != "over"):
                yield row.id, row.game, summary


def _table(room: str, game: str, summary: Summary, numbers: dict[str, int]) -> g.GroupTable:
    shown = Shown(*summary.shown)
    seats = tuple(
        g.Sitter(numbers.get(each, 0), 0) if isinstance(each, str) else g.Sitter(0, each)
        for each in shown.seats
    )
    watchers = tuple(numbers[each] for each in shown.watchers if each in numbers)
    about = room, game, summary.variant, summary.timer
    return g.GroupTable(*about, shown.stage, seats, watchers, shown.locked, shown.after)
