"""The operator's commands, as queries. Workers that run notice them within a second or two."""

from __future__ import annotations

import re
import time
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, union, update

from ..errors import CafeError
from ..store.results import lock_venues
from ..store.schema import members
from .names import look_of
from .schema import bans, blocks, clearings, names, ratings, seekers

MAX_FOUND = 50
SHORTEST_KEY = 8


class Known(NamedTuple):
    key: str
    name: str
    blocked_by: int
    banned: bool
    cleared: bool


def find(connection: Connection, text: str) -> list[Known]:
    """Names that hold the text: those whom most have blocked first, then the latest."""
    blocked = select(func.count()).where(blocks.c.blocked == names.c.player).scalar_subquery()
    banned = names.c.player.in_(select(bans.c.player))
    query = select(names.c.player, names.c.name, blocked, banned, names.c.cleared)
    query = query.where(names.c.look.contains(look_of(text), autoescape=True))
    found = connection.execute(query.order_by(blocked.desc(), names.c.used.desc()).limit(MAX_FOUND))
    return [Known(*row) for row in found]


def ban(connection: Connection, key: str) -> str:
    lock_venues(connection)
    player = _whole(connection, key)
    connection.execute(delete(seekers).filter_by(player=player))
    connection.execute(delete(bans).filter_by(player=player))
    connection.execute(insert(bans).values(player=player, at=int(1_000 * time.time())))
    return f"Banned {player}"


def unban(connection: Connection, key: str) -> str:
    player = _whole(connection, key)
    if not connection.execute(delete(bans).filter_by(player=player)).rowcount:
        raise CafeError(f"{player} is not banned")
    return f"Unbanned {player}"


def clear_name(connection: Connection, key: str, name: str | None = None) -> str:
    """By default, the one that the key used last."""
    lock_venues(connection)
    player = _whole(connection, key)
    query = select(names).filter_by(player=player).order_by(names.c.used.desc())
    found = connection.execute(query.filter_by(look=look_of(name)) if name else query).first()
    if not found:
        raise CafeError(f"{player} has shown strangers no {'such ' if name else ''}name")
    which = {"player": player, "look": found.look}
    connection.execute(update(names).filter_by(**which).values(cleared=True))
    connection.execute(delete(clearings).filter_by(**which))
    connection.execute(insert(clearings).values(**which))
    connection.execute(delete(seekers).filter_by(player=player))  # the name is then checked anew
    shown = connection.scalars(select(blocks.c.name).filter_by(blocked=player).distinct())
    same = blocks.c.name.in_([each for each in shown if look_of(each) == found.look])
    connection.execute(update(blocks).filter_by(blocked=player).where(same).values(name=""))
    return f"Cleared the name {found.name} of {player}"


def _whole(connection: Connection, start: str) -> str:
    """A key, from enough of its first digits."""
    start = start.strip().lower()
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_KEY},64}}", start):
        raise CafeError(
            f"a key is 64 hexadecimal digits, or its first {SHORTEST_KEY} or more;"
            " `joodi cafe find NAME` shows it"
        )
    if len(start) == 64:
        return start
    columns = (each.c.player for each in (names, bans, ratings, members))
    found = connection.scalars(
        union(*(select(c).where(c.startswith(start)) for c in columns))
    ).all()
    if len(found) != 1:
        raise CafeError(f"{'several keys begin' if found else 'no key begins'} with {start}")
    return str(found[0])
