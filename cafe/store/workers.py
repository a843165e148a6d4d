"""Queries of the heartbeat: which workers run, and for how long none has."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from .schema import cafe, tables, workers

OUTAGE_MS = 2_000  # with no beat from any worker
DEAD_MS = 8_000  # with no beat from one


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
    now, own = wall - downtime, workers.c.id == worker
    if was_dead := not connection.execute(update(workers).where(own).values(beat=now)).rowcount:
        connection.execute(insert(workers).values(id=worker, beat=now))
    beats = {row.id: row.beat for row in connection.execute(select(workers))}
    for dead in [each for each, at in beats.items() if now - at > DEAD_MS]:
        # Whoever takes these tables finds that the worker is gone, and its players with it.
        attended = tables.c.workers.is_not(None), tables.c.workers.contains(dead)
        connection.execute(update(tables).where(*attended).values(due=now))
        connection.execute(delete(workers).where(workers.c.id == dead))
        del beats[dead]
    return Beat(downtime, frozenset(beats), was_dead)


def alive(connection: Connection) -> frozenset[str]:
    return frozenset(connection.scalars(select(workers.c.id)))
