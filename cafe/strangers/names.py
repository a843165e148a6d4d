"""The names that strangers have been shown, by which the operator finds a key."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping

from sqlalchemy import Connection, bindparam, delete, insert, select

from .schema import names

TATWEEL = "\u0640"
_ALIKE = str.maketrans({"ى": "ي", "ی": "ي", "ک": "ك", "ة": "ه", TATWEEL: None})


def look_of(name: str) -> str:
    """Its letters alone, so that capitals, vowel marks, dots or a number make no new name."""
    plain = unicodedata.normalize("NFKD", name).casefold().translate(_ALIKE)
    return "".join(filter(str.isalpha, plain)) or "".join(plain.split())


def note(connection: Connection, given: Mapping[str, str], now: int) -> set[str]:
    """`given` is by player. Returns those whose name has been cleared, and is refused."""
    looks = {player: look_of(name) for player, name in given.items() if name}
    found = connection.execute(select(names).where(names.c.player.in_(looks)))
    known = {row.player: row.cleared for row in found if row.look == looks[row.player]}
    refused = {player for player, cleared in known.items() if cleared}
    if again := [{"who": each, "what": looks[each]} for each in known.keys() - refused]:
        same = names.c.player == bindparam("who"), names.c.look == bindparam("what")
        connection.execute(delete(names).where(*same, ~names.c.cleared), again)
    rows = [
        {"player": each, "look": looks[each], "name": given[each], "used": now, "cleared": False}
        for each in looks.keys() - refused
    ]
    if rows:
        connection.execute(insert(names), rows)
    return refused


def delete_older(connection: Connection, than: int) -> None:
    connection.execute(delete(names).where(names.c.used < than, ~names.c.cleared))
