"""Queries of groups and who is in them. Those that write run under `lock_venues`."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from joodi.match.names import distinct_name
from joodi.online.cafe import groups as g
from joodi.online.fields import digest

from ..hosted import DAY_MS
from ..limits import Refusal
from ..store.group_schema import barred, groups, lines, members, presence, tallies

MAX_FORMER = 100  # beyond so many, the earliest to have joined is erased


class Member(NamedTuple):
    number: int
    player: str
    name: str
    active: bool  # else they have left or were removed
    calls: bool
    called: int
    read: int
    owner: bool


_MEMBERS = select(*members.c[Member._fields[:-1]], members.c.number == groups.c.owner).join(groups)


def member(db: Connection, group: str, player: str) -> Member:
    """Raises Refusal unless this player is in the group now."""
    own = members.c.group_id == group, members.c.player == player, members.c.active
    if not (found := db.execute(_MEMBERS.where(*own)).first()):
        raise Refusal(g.NOT_MEMBER)
    return Member._make(found)


def owner(db: Connection, group: str, player: str) -> Member:
    if not (found := member(db, group, player)).owner:
        raise Refusal("not_group_owner")
    return found


def everyone(db: Connection, group: str) -> list[Member]:
    """In the order in which they first joined, former members too."""
    query = _MEMBERS.where(members.c.group_id == group).order_by(members.c.number)
    return [Member._make(each) for each in db.execute(query)]


def active(db: Connection, group: str) -> list[Member]:
    return [each for each in everyone(db, group) if each.active]


def read_group(db: Connection, group: str) -> Row[Any] | None:
    return db.execute(select(groups).where(groups.c.id == group)).first()


def set_group(db: Connection, group: str, **values: object) -> None:
    db.execute(update(groups).where(groups.c.id == group).values(**values))


def set_member(db: Connection, group: str, number: int, **values: object) -> None:
    own = members.c.group_id == group, members.c.number == number
    db.execute(update(members).where(*own).values(**values))


def next_number(db: Connection, group: str, counter: str) -> int:
    counted = update(groups).where(groups.c.id == group).values({counter: groups.c[counter] + 1})
    return int(db.execute(counted.returning(groups.c[counter])).scalar_one())


def keep(db: Connection, group: str, now: int) -> None:
    set_group(db, group, expires=_expiry(now))


def _expiry(now: int) -> int:
    return now + g.IDLE_DAYS * DAY_MS


def create(db: Connection, group: str, title: str, utc_offset: int, now: int) -> None:
    """Its first member will own it."""
    zeros = dict.fromkeys(("last_member", "last_line", "last_match", "caller", "called"), 0)
    row = {"id": group, "link": _new_link(), "title": title, "utc_offset": utc_offset}
    db.execute(insert(groups), {**row, **zeros, "owner": 1, "erasures": 0, "expires": _expiry(now)})


def _new_link() -> str:
    return os.urandom(g.ID_SIZE).hex()


def change_link(db: Connection, group: str) -> None:
    set_group(db, group, link=_new_link())
    db.execute(delete(barred).where(barred.c.group_id == group))


def linked(db: Connection, link: str, player: str) -> Row[Any]:
    """The group that a link lets this player into. Raises Refusal."""
    if not (found := db.execute(select(groups).where(groups.c.link == link)).first()):
        raise Refusal("old_link")
    mark = barred.c.group_id == found.id, barred.c.mark == digest(link, player)
    if db.execute(select(barred).where(*mark)).first():
        raise Refusal("removed_from_group")
    return found


def bar(db: Connection, group: str, player: str) -> None:
    link = db.scalar(select(groups.c.link).where(groups.c.id == group))
    row = {"group_id": group, "mark": digest(link, player)}
    db.execute(delete(barred).filter_by(**row))
    db.execute(insert(barred), row)


def add(db: Connection, group: str, player: str, name: str, most_groups: int) -> None:
    """One who returns has their number and records again. Raises Refusal."""
    known = everyone(db, group)
    before = next((each for each in known if each.player == player), None)
    if before and before.active:
        return
    if sum(each.active for each in known) >= g.MAX_MEMBERS:
        raise Refusal("group_full")
    if len(groups_of(db, player)) >= most_groups:
        raise Refusal("too_many_groups")
    read = db.scalar(select(groups.c.last_line).where(groups.c.id == group))
    values = {"name": free_name(known, player, name), "active": True, "read": read}
    if before:
        set_member(db, group, before.number, **values)
        return
    row = {"group_id": group, "number": next_number(db, group, "last_member"), "player": player}
    db.execute(insert(members), {**row, **values, "calls": True, "called": 0})
    for former in [each for each in known if not each.active][:-MAX_FORMER]:
        erase(db, group, former.number)


def free_name(known: list[Member], player: str, name: str) -> str:
    if not name:
        raise Refusal("no_name")
    return distinct_name(name, (e.name for e in known if e.active and e.player != player))


def erase(db: Connection, group: str, number: int) -> None:
    """Their moves stay in others' matches, under a number that leads to nobody."""
    db.execute(delete(members).where(members.c.group_id == group, members.c.number == number))
    db.execute(delete(lines).where(lines.c.group_id == group, lines.c.member == number))
    db.execute(delete(presence).where(presence.c.group_id == group, presence.c.member == number))
    named = (tallies.c.member == number) | (tallies.c.rival == number)
    db.execute(delete(tallies).where(tallies.c.group_id == group, named))
    next_number(db, group, "erasures")


def delete_group(db: Connection, group: str) -> None:
    db.execute(delete(groups).where(groups.c.id == group))


def expired(db: Connection, now: int) -> Sequence[str]:
    return db.scalars(select(groups.c.id).where(groups.c.expires <= now).limit(200)).all()


def groups_of(db: Connection, player: str, former_too: bool = False) -> Sequence[str]:
    query = select(members.c.group_id).where(members.c.player == player)
    return db.scalars(query if former_too else query.where(members.c.active)).all()


def listed_groups(db: Connection, player: str) -> tuple[g.ListedGroup, ...]:
    """Those with unread talk first, then those visited last."""
    others, count = members.alias(), select(func.count())
    size = count.where(others.c.group_id == groups.c.id, others.c.active)
    here = select(func.count(presence.c.member.distinct())).where(
        presence.c.group_id == groups.c.id, presence.c.member != members.c.number
    )
    unread = count.where(lines.c.group_id == groups.c.id, lines.c.number > members.c.read)
    counts = (each.scalar_subquery() for each in (size, here, unread))
    query = select(groups.c.id, groups.c.title, *counts).join_from(groups, members)
    query = query.where(members.c.player == player, members.c.active)
    found = [g.ListedGroup(*row) for row in db.execute(query.order_by(groups.c.expires.desc()))]
    return tuple(sorted(found, key=lambda each: not each.unread))


def here(db: Connection, group: str) -> set[int]:
    return set(db.scalars(select(presence.c.member).where(presence.c.group_id == group)))


def set_here(db: Connection, group: str, worker: str, players: frozenset[str], now: int) -> None:
    """These, and no others, follow the group at this worker."""
    db.execute(delete(presence).where(presence.c.group_id == group, presence.c.worker == worker))
    if numbers := [each.number for each in active(db, group) if each.player in players]:
        rows = [{"group_id": group, "worker": worker, "member": each} for each in numbers]
        db.execute(insert(presence), rows)
    keep(db, group, now)
