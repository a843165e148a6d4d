"""Queries of a group's typed messages."""

from __future__ import annotations

from sqlalchemy import Connection, delete, insert, select

from joodi.online.cafe import groups as g

from ..store.group_schema import lines
from . import members


def was_sent(db: Connection, group: str, member: int, token: str) -> bool:
    same = lines.c.group_id == group, lines.c.member == member, lines.c.token == token
    return db.scalar(select(lines.c.number).where(*same)) is not None


def add(db: Connection, group: str, member: int, token: str, text: str, at: int) -> None:
    number = members.next_number(db, group, "last_line")
    line = g.Line(number, member, token, text, at)
    db.execute(insert(lines), {"group_id": group, **line._asdict()})
    old = lines.c.group_id == group, lines.c.number <= number - g.KEPT_LINES
    db.execute(delete(lines).where(*old))
    members.set_member(db, group, member, read=number)


def after(db: Connection, group: str, number: int) -> list[g.Line]:
    query = select(*lines.c[g.Line._fields]).order_by(lines.c.number)
    found = db.execute(query.where(lines.c.group_id == group, lines.c.number > number))
    return [g.Line(*each) for each in found]


def speakers(db: Connection, group: str) -> set[int]:
    return set(db.scalars(select(lines.c.member).where(lines.c.group_id == group).distinct()))
