"""Each group's cups, whole, as JSON. Writes run under `lock_venues`."""

from __future__ import annotations

import json

from sqlalchemy import Column, Connection, ForeignKey, Integer, Table, Text, delete, insert, select

from joodi.competition import Cup
from joodi.online.fields import compact

from .group_schema import groups
from .schema import metadata

KEPT = 6

cups = Table(
    "group_cups",
    metadata,
    Column("group_id", ForeignKey(groups.c.id, ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)


def of_group(db: Connection, group: str) -> list[Cup]:
    """The latest first. Only that one can be under way."""
    query = select(cups.c.body).where(cups.c.group_id == group).order_by(cups.c.number.desc())
    return [Cup.read(json.loads(body)) for body in db.scalars(query)]


def save(db: Connection, group: str, cup: Cup) -> None:
    replaced = (cups.c.number == cup.number) | (cups.c.number <= cup.number - KEPT)
    db.execute(delete(cups).where(cups.c.group_id == group, replaced))
    db.execute(insert(cups).values(group_id=group, number=cup.number, body=compact(cup.plain())))
