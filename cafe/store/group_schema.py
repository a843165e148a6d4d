"""The schema of groups. `expires` and `due` are by the café's clock, other times by the wall's."""

from __future__ import annotations

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, String, Table, Text

from .schema import metadata


def _group() -> Column[str]:
    return Column("group_id", ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True)


def _number(name: str) -> Column[int]:
    return Column(name, Integer, primary_key=True, autoincrement=False)


def _counts(*names: str) -> list[Column[int]]:
    return [Column(name, Integer, nullable=False) for name in names]


groups = Table(
    "groups",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("link", String(32), nullable=False, unique=True),
    Column("title", Text, nullable=False),
    *_counts("owner", "utc_offset", "last_member", "last_line", "last_match", "caller"),
    *_counts("erasures"),  # when it grows, devices are sent the talk anew
    Column("called", BigInteger, nullable=False),
    Column("expires", BigInteger, nullable=False, index=True),
)

members = Table(
    "group_members",
    metadata,
    _group(),
    _number("number"),
    Column("player", String(64), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("active", Boolean, nullable=False),  # else kept for old talk, a return, and erasing
    Column("calls", Boolean, nullable=False),
    Column("called", BigInteger, nullable=False),
    *_counts("read"),
)

# Those whom the present link does not let back. A hash of it and the key, which outlasts erasing.
barred = Table("group_barred", metadata, _group(), Column("mark", String(64), primary_key=True))

# A worker's rows go with it when it is given up.
presence = Table(
    "group_presence",
    metadata,
    _group(),
    Column("worker", ForeignKey("workers.id", ondelete="CASCADE"), primary_key=True, index=True),
    _number("member"),
)

lines = Table(
    "group_lines",
    metadata,
    _group(),
    _number("number"),
    *_counts("member"),
    Column("token", String(32), nullable=False),
    Column("text", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
)

matches = Table(
    "group_matches",
    metadata,
    _group(),
    _number("number"),
    Column("game", String(64), nullable=False),
    Column("ended", BigInteger, nullable=False),
    Column("summary", Text, nullable=False),
    Column("record", Text, nullable=False),  # without names
)

tallies = Table(
    "group_tallies",
    metadata,
    _group(),
    _number("member"),
    _number("rival"),  # 0 for all
    _number("month"),  # as 202612; 0 for all time
    Column("game", String(64), primary_key=True),
    *_counts("won", "drawn", "lost"),
)

# Who has yet to be taken from a group's tables. Without a player, the tables are to be deleted.
departures = Table(
    "group_departures",
    metadata,
    Column("group_id", String(32), primary_key=True),
    Column("player", String(64), primary_key=True),
    Column("due", BigInteger, nullable=False),
)
