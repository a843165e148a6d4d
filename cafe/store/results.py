"""Results that wait to be counted. Each is written with its last move, and deleted as it counts."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from joodi.online.cafe.messages import Venue
from joodi.online.fields import compact

from ..referee import TableSetup
from ..referee.results import MatchResult
from .schema import cafe, results


class Uncounted(NamedTuple):
    room: str
    venue: Venue
    game: str
    ended: int
    result: MatchResult
    counted: int = 0  # the time now, which may be much later


def add(connection: Connection, setup: TableSetup, result: MatchResult, now: int) -> None:
    row = {"table_id": setup.room, "venue": setup.venue.text, "game": setup.game, "ended": now}
    connection.execute(insert(results), {**row, "body": compact(result)})


def oldest(connection: Connection, but_for: Collection[int]) -> int | None:
    query = select(results.c.id).where(results.c.id.not_in(but_for))
    found: int | None = connection.scalar(query.order_by(results.c.id).limit(1))
    return found


def lock_venues(connection: Connection) -> None:
    """Until the commit, no other worker counts a result or runs a query that begins with this.

    Give such a write the order `LAST`, as the heartbeat has, which locks the same row.
    """
    connection.execute(select(cafe.c.id).with_for_update())


def take(connection: Connection, id_: int, now: int) -> Uncounted:
    """Under `lock_venues`."""
    row = connection.execute(delete(results).where(results.c.id == id_).returning(results)).one()
    result = MatchResult(*json.loads(row.body))
    return Uncounted(row.table_id, Venue.read(row.venue), row.game, row.ended, result, now)
