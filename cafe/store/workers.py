"""Queries of the heartbeat: which workers run, and for how long none has."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, or_, select, update

from .schema import cafe, tables, workers

OUTAGE_MS = 2_000  # with no beat from any worker
DEAD_MS = 8_000  # with no beat from one
FORGOTTEN_MS = 600_000  # even if a table that cannot be loaded still names it


class Beat(NamedTuple):
    downtime: int
    alive: frozenset[str]
    was_dead: bool  # the others had given this worker up, or it is new


def beat(connection: Connection, worker: str, wall: int) -> Beat:
    last, downtime = connection.execute(
        select(cafe.c.beat, cafe.c.downtime).with_for_update()
    ).one()
    if last and abs(wall - last) > OUTAGE_MS:  # a clock that was set back stops no time either
        downtime, last = downtime + wall - last, wall
    connection.execute(update(cafe).values(beat=max(last, wall), downtime=downtime))
    now = wall - downtime
    beats = {row.id: row.beat for row in connection.execute(select(workers))}
    dead = {each for each, at in beats.items() if now - at > DEAD_MS}
    if worker in beats:
        connection.execute(update(workers).where(workers.c.id == worker).values(beat=now))
    else:
        connection.execute(insert(workers).values(id=worker, beat=now))
    for each in dead - {worker}:
        if now - beats[each] > FORGOTTEN_MS or not _make_tables_due(connection, each, now):
            connection.execute(delete(workers).where(workers.c.id == each))
    living = beats.keys() - dead
    return Beat(downtime, frozenset({*living, worker}), worker not in living)


def _make_tables_due(connection: Connection, dead: str, now: int) -> bool:
    """Whoever takes them finds that the worker is gone, and its players with it.

    False once none is left. It is done at every beat, since any step at a table sets `due` anew.
    """
    attended = select(tables.c.id).where(
        tables.c.workers.is_not(None), tables.c.workers.contains(dead)
    )
    later = attended.where(or_(tables.c.due.is_(None), tables.c.due > now))
    free = later.with_for_update(skip_locked=True)  # whoever holds one may wait for the café's row
    connection.execute(update(tables).where(tables.c.id.in_(free)).values(due=now))
    return connection.scalar(attended.limit(1)) is not None


def alive(connection: Connection) -> frozenset[str]:
    now = select(cafe.c.beat - cafe.c.downtime).scalar_subquery()
    living = select(workers.c.id).where(workers.c.beat >= now - DEAD_MS)
    return frozenset(connection.scalars(living))
