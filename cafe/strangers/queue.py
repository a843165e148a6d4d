"""The queue's rows. A round makes them agree with one worker's connections, and then pairs."""

from __future__ import annotations

import json
import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from itertools import islice
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from joodi.online.cafe import strangers as s
from joodi.online.cafe.messages import Venue

from ..referee.arranged import Reservation
from ..referee.summary import Summary
from ..store.results import lock_venues
from ..store.schema import members, tables, workers
from ..store.workers import OUTAGE_MS
from ..venues import Arrangement
from . import blocks, names, ratings
from .pairing import Seeker, pair
from .schema import seekers

TABLES_AT_ONCE = 50  # in each pool, since a round holds up every other write
UNDER_WAY = ("start", "lobby", "turn", "waiting")

Arrange = Callable[[Connection, Arrangement, int], str]


class Ask(NamedTuple):
    connection: str
    pool: str
    name: str
    since: int
    queued: bool = False  # whether it has had a row


class Viewpoint(NamedTuple):
    worker: str
    started: int
    now: int


class Round(NamedTuple):
    answers: dict[str, s.Found | s.SeekEnded]  # by player, for those who wait no longer
    waiting: Counter[str]  # by pool


def run_round(
    connection: Connection, asks: Mapping[str, Ask], at: Viewpoint, arrange: Arrange
) -> Round:
    """`asks` has, by player, all who wait at this worker."""
    lock_venues(connection)
    answers = _bring_up_to_date(connection, asks, at)
    pools, apart = _seekers(connection, at), blocks.among_seekers(connection)
    waiting = Counter({pool: len(each) for pool, each in pools.items()})
    paired = []
    for pool, found in pools.items():
        for group in islice(pair(found, s.POOLS[pool].seats, apart, at.now), TABLES_AT_ONCE):
            room = arrange(connection, _arrangement(pool, group, at.now), at.now)
            answers |= {each.player: s.Found(room, pool) for each in group if each.own}
            paired += [each.player for each in group]
            waiting[pool] -= len(group)
    _delete(connection, paired)
    return Round(answers, waiting)


def _bring_up_to_date(
    connection: Connection, asks: Mapping[str, Ask], at: Viewpoint
) -> dict[str, s.Found | s.SeekEnded]:
    rows = connection.execute(select(*seekers.c["player", "worker", "connection"])).all()
    holders = {row.player: row.connection for row in rows}
    answers: dict[str, s.Found | s.SeekEnded] = {
        player: s.SeekEnded(s.ELSEWHERE)
        for player, ask in asks.items()
        if ask.queued and holders.get(player, ask.connection) != ask.connection
    }
    new = {player: ask for player, ask in asks.items() if not (ask.queued and player in holders)}
    gone = [row.player for row in rows if row.worker == at.worker and row.player not in asks]
    _delete(connection, [*gone, *(new.keys() & holders)])
    if not new:
        return answers
    answers |= under_way(connection, new)
    given = {player: ask.name for player, ask in new.items() if player not in answers}
    answers |= dict.fromkeys(names.note(connection, given, at.now), s.SeekEnded(s.NAME_CLEARED))
    _insert(connection, {player: ask for player, ask in new.items() if player not in answers}, at)
    return answers


def _insert(connection: Connection, asks: Mapping[str, Ask], at: Viewpoint) -> None:
    skills = ratings.of_players(connection, asks.keys())
    rows = [
        {
            "player": player,
            "worker": at.worker,
            "connection": ask.connection,
            "pool": ask.pool,
            "name": ask.name,
            "points": skills.get((player, ask.pool), ratings.Skill()).points,
            "since": ask.since,
            "asked": at.now,
        }
        for player, ask in asks.items()
    ]
    if rows:
        connection.execute(insert(seekers), rows)


def _delete(connection: Connection, players: Collection[str]) -> None:
    if players:
        connection.execute(delete(seekers).where(seekers.c.player.in_(players)))


def _running(at: Viewpoint) -> ColumnElement[bool]:
    """The café's clock stands in an outage, so a beat from before this worker began is no proof."""
    return (workers.c.id == at.worker) | (workers.c.beat > max(at.started, at.now - OUTAGE_MS))


def _seekers(connection: Connection, at: Viewpoint) -> dict[str, list[Seeker]]:
    pools = defaultdict(list)
    for row in connection.execute(
        select(seekers, workers.c.beat).join(workers).where(_running(at))
    ):
        own = row.worker == at.worker
        told = row.player, row.name, row.points, row.since, row.asked
        pools[row.pool].append(Seeker(*told, at.now if own else row.beat, own))
    return {pool: found for pool, found in pools.items() if pool in s.POOLS}


def _arrangement(pool: str, group: list[Seeker], now: int) -> Arrangement:
    game, seats, options, timer = s.POOLS[pool]
    first = secrets.randbelow(seats)
    seated = [Reservation(each.player, each.name) for each in group[first:] + group[:first]]
    return Arrangement(Venue(s.VENUE, pool), game, options, timer, seated, now + s.START_MS)


def others_waiting(connection: Connection, player: str, at: Viewpoint) -> dict[str, int]:
    """By pool."""
    query = select(seekers.c.pool, func.count()).join(workers).group_by(seekers.c.pool)
    found = connection.execute(query.where(_running(at), seekers.c.player != player))
    return {row[0]: row[1] for row in found}


def under_way(connection: Connection, players: Collection[str]) -> dict[str, s.Found]:
    """By player, the strangers' table at which they have a seat and a match to finish."""
    query = select(members.c.player, *tables.c["id", "venue", "summary"]).join(tables)
    query = query.where(members.c.player.in_(players), members.c.listed)
    return {
        row.player: s.Found(row.id, venue.id)
        for row in connection.execute(query)
        if (venue := Venue.read(row.venue or "")).kind == s.VENUE
        and Summary.read(json.loads(row.summary)).standings[row.player] in UNDER_WAY
    }


def leave(connection: Connection, player: str, on: str | None) -> s.Found | None:
    """With `on`, only if the row is that connection's. Returns the table if it came too late."""
    lock_venues(connection)
    own = delete(seekers).filter_by(player=player)
    connection.execute(own.filter_by(connection=on) if on else own)
    return under_way(connection, [player]).get(player)
