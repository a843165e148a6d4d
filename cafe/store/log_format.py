"""A table's events as rows. What was once written here must be read by every later release."""

from __future__ import annotations

import json
from typing import NamedTuple

from joodi.match import Player
from joodi.online.cafe.wire import CafeTerms
from joodi.online.fields import compact
from joodi.online.journal import Event, Journal
from joodi.online.messages import Reveal
from joodi.online.server.outcome import (
    EventLogged,
    MatchOpened,
    ShareKept,
    TableChanged,
    TableEvent,
    TalkKept,
    TurnStartMoved,
)

TABLE, MATCH, TALK, TURN_START = "table", "match", "talk", "turn_start"
REWRITTEN = "rewritten"  # no event: the rows after it replace all that came before


class Row(NamedTuple):
    kind: str
    match: str | None
    body: str


def write_rows(events: list[TableEvent], match: str | None) -> list[Row]:
    """`match` is the one that was at the table before these events."""
    rows = []
    for event in events:
        if isinstance(event, MatchOpened):
            match = Journal(event.terms).id
        kind, body = _written(event)
        rows.append(Row(kind, None if kind in (TABLE, TALK) else match, compact(body)))
    return rows


def _written(event: TableEvent) -> tuple[str, object]:
    match event:
        case TableChanged(fields):
            return TABLE, fields
        case MatchOpened(terms, at):
            return MATCH, [terms, at]
        case ShareKept(seat, message):
            assert isinstance(message, Reveal)
            return "share", [seat, message.share]
        case EventLogged(logged, at, _):
            return "event", [logged, at]
        case TurnStartMoved(since):
            return TURN_START, since
        case TalkKept(number, key, text, typed, id_):
            return TALK, [number, key, text, typed, id_]


def read_row(row: Row) -> TableEvent:
    match row.kind, json.loads(row.body):
        case "table", fields:
            return TableChanged(fields)
        case "match", [[*head, players, keys], at]:
            terms = CafeTerms._make([*head, [Player(*each) for each in players], keys])
            return MatchOpened(terms, at)
        case "share", [seat, share]:
            return ShareKept(seat, Reveal(row.match or "", share, ""))
        case "event", [[*head, shares, commitments], at]:
            return EventLogged(Event._make([*head, tuple(shares), tuple(commitments)]), at, ())
        case "turn_start", since:
            return TurnStartMoved(since)
        case "talk", said:
            return TalkKept(*said)
    raise ValueError(f"a later release wrote an event of the kind {row.kind}")
