"""Queries of tables and their logs."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from joodi.online.cafe.messages import Venue
from joodi.online.cafe.participant import KEPT_TALK
from joodi.online.cafe.wire import MAX_LISTED
from joodi.online.fields import compact

from ..referee import TableSetup
from ..referee.results import MatchResult
from ..referee.summary import Summary
from . import notices, results
from .log_format import MATCH, REWRITTEN, TABLE, TALK, Row
from .schema import events, members, tables


class Log(NamedTuple):
    setup: TableSetup
    length: int
    rows: list[Row]


class Append(NamedTuple):
    """Rows for the log, and all that follows from it after them."""

    setup: TableSetup
    after: int  # the length of the log that they follow; 0 for a new table
    rows: list[Row]
    summary: Summary
    workers: Collection[str]
    due: int | None
    changed: int
    expires: int
    kept_matches: Collection[str]
    members: dict[str, bool | None]  # by player, those that change: whether listed, or None
    result: MatchResult | None  # at a venue's table


# What runs at every action is built once: building a statement costs more than running it.
_NEWER = (events.c.table_id == tables.c.id) & (events.c.number > bindparam("after"))
_READ_LOG = (
    select(*tables.c["game", "rules", "secret", "venue", "length"])
    .add_columns(*events.c["kind", "match", "body"])
    .outerjoin_from(tables, events, _NEWER)
    .where(tables.c.id == bindparam("room"))
    .order_by(events.c.number)
)


def read_log(connection: Connection, room: str, after: int = 0) -> Log | None:
    """The rows after so many. One statement, so that it sees one commit whole."""
    if not (found := connection.execute(_READ_LOG, {"room": room, "after": after}).all()):
        return None
    game, rules, secret, venue, length = found[0][:5]
    rows = [Row(*each[5:]) for each in found if each.kind]
    setup = TableSetup(room, game, rules, bytes.fromhex(secret), Venue.read(venue or ""))
    return Log(setup, length, rows)


_ADVANCE = update(tables).where(
    tables.c.id == bindparam("room"), tables.c.length == bindparam("after")
)
_ADD_EVENTS = insert(events)


def append(connection: Connection, change: Append, worker: str) -> bool:
    """False, with nothing written, if the log is no longer as long as `change.after`."""
    setup, room, kinds = change.setup, change.setup.room, {row.kind for row in change.rows}
    values = {
        "length": change.after + len(change.rows),
        "summary": compact(change.summary),
        "workers": " ".join(sorted(change.workers)) or None,
        "due": change.due,
        "changed": change.changed,
        "expires": change.expires,
    }
    if change.after:
        where = {"room": room, "after": change.after}
        if not connection.execute(_ADVANCE, {**where, **values}).rowcount:
            return False
        _prune(connection, change, kinds)
    elif connection.scalar(select(tables.c.id).where(tables.c.id == room)):
        return False
    else:
        fixed = {"id": room, "game": setup.game, "rules": setup.rules, "secret": setup.secret.hex()}
        connection.execute(insert(tables), {**fixed, "venue": setup.venue.text or None, **values})
    if change.rows:
        numbered = enumerate(change.rows, change.after + 1)
        rows = [{"table_id": room, "number": number, **row._asdict()} for number, row in numbered]
        connection.execute(_ADD_EVENTS, rows)
    _set_members(connection, room, change.members)
    if change.result:
        results.add(connection, setup, change.result, change.changed)
    if change.rows and change.after:
        notices.tell(connection, "table", worker, room)
    return True


def _prune(connection: Connection, change: Append, kinds: set[str]) -> None:
    """Delete the rows that a table is no longer rebuilt from."""
    own = events.c.table_id == change.setup.room
    if REWRITTEN in kinds:
        connection.execute(delete(events).where(own))
        return
    if TABLE in kinds:
        connection.execute(delete(events).where(own, events.c.kind == TABLE))
    if MATCH in kinds:
        old = events.c.match.is_not(None), events.c.match.not_in(change.kept_matches)
        connection.execute(delete(events).where(own, *old))
    if TALK in kinds:
        talk = select(events.c.number).where(own, events.c.kind == TALK)
        oldest = talk.order_by(events.c.number.desc()).offset(KEPT_TALK).limit(1).scalar_subquery()
        connection.execute(
            delete(events).where(own, events.c.kind == TALK, events.c.number <= oldest)
        )


def _set_members(connection: Connection, room: str, changed: dict[str, bool | None]) -> None:
    if changed:
        own = members.c.table_id == room, members.c.player.in_(changed)
        connection.execute(delete(members).where(*own))
    rows = [{"table_id": room, "player": player, "listed": on} for player, on in changed.items()]
    if rows := [each for each in rows if each["listed"] is not None]:
        connection.execute(insert(members), rows)


class Listing(NamedTuple):
    room: str
    game: str
    changed: int
    summary: Summary


def listed_tables(connection: Connection, player: str) -> list[Listing]:
    query = select(*tables.c["id", "game", "changed", "summary"]).join(members)
    query = query.where(members.c.player == player, members.c.listed)
    found = connection.execute(query.order_by(tables.c.changed.desc()).limit(MAX_LISTED))
    return [Listing(r.id, r.game, r.changed, Summary.read(json.loads(r.summary))) for r in found]


def all_tables(connection: Connection, player: str) -> Sequence[str]:
    return connection.scalars(select(members.c.table_id).where(members.c.player == player)).all()


def any_due(connection: Connection, now: int) -> bool:
    return bool(connection.scalar(select(tables.c.id).where(tables.c.due <= now).limit(1)))


def take_due(connection: Connection, now: int, until: int, most: int) -> Sequence[str]:
    """Tables whose time has come. If this worker dies with them, they are due again `until`."""
    due = select(tables.c.id).where(tables.c.due <= now).order_by(tables.c.due).limit(most)
    rooms = connection.scalars(due.with_for_update(skip_locked=True)).all()
    if rooms:
        connection.execute(update(tables).where(tables.c.id.in_(rooms)).values(due=until))
    return rooms


def delete_expired(connection: Connection, now: int, most: int) -> Sequence[str]:
    old = select(tables.c.id).where(tables.c.expires <= now).limit(most)
    rooms = connection.scalars(old.with_for_update(skip_locked=True)).all()
    if rooms:
        connection.execute(delete(tables).where(tables.c.id.in_(rooms)))
    return rooms
