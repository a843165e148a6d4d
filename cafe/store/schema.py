"""Today's schema. Every change of it needs a migration. Times are in ms, by the café's clock."""

from __future__ import annotations

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("game", String(64), nullable=False),
    Column("rules", Integer, nullable=False),
    Column("secret", String(64), nullable=False),
    Column("venue", String(64), index=True),
    Column("length", Integer, nullable=False),  # the number of its last event
    # The rest follows from the log.
    Column("summary", Text, nullable=False),
    Column("workers", Text),  # those that somebody at the table is connected to
    Column("due", BigInteger),  # when time alone may change something
    Column("changed", BigInteger, nullable=False),
    Column("expires", BigInteger, nullable=False, index=True),
)
for _column in (tables.c.workers, tables.c.due):
    _set = _column.is_not(None)  # sleeping tables stay out of these
    Index(f"ix_tables_{_column.name}", _column, sqlite_where=_set, postgresql_where=_set)

events = Table(
    "events",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("kind", String(16), nullable=False),
    Column("match", String(64)),  # a match's events are deleted once everybody has it
    Column("body", Text, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("table_id", ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("player", String(64), primary_key=True, index=True),
    Column("listed", Boolean, nullable=False),  # else it is kept so that the player can be erased
)

results = Table(
    "results",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("table_id", String(32), nullable=False),
    Column("venue", String(64), nullable=False),
    Column("game", String(64), nullable=False),
    Column("ended", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("endpoint", Text, primary_key=True),
    Column("player", String(64), nullable=False, index=True),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", String(8), nullable=False),
    Column("renewed", BigInteger, nullable=False),
)

workers = Table(
    "workers",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("beat", BigInteger, nullable=False),
)

# One row.
cafe = Table(
    "cafe",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("beat", BigInteger, nullable=False),  # of any worker, by the wall clock
    Column("downtime", BigInteger, nullable=False),  # the café's clock is the wall's less this
    Column("push_secret", String(64), nullable=False),
)
