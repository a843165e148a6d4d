"""Who is in the table's call, and what people there are called."""

from __future__ import annotations

from .....online.cafe.messages import Caller
from .room import CafeRoom


def callers(room: CafeRoom) -> tuple[Caller, ...]:
    me = room.me
    return me.status.call if me.status and not me.denied_reason else ()


def name_of(room: CafeRoom, key: str) -> str:
    """Blank for someone who has left and did not play."""
    lobby, log = room.me.lobby, room.me.log
    if lobby and key in lobby.people:
        return lobby.people[key].name
    if log and key in log.terms.keys:
        return log.terms.players[log.terms.keys.index(key)].name
    return ""
