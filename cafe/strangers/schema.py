"""The strangers' part of the schema."""

from __future__ import annotations

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, String, Table, Text

from ..store.schema import metadata

seekers = Table(
    "seekers",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("worker", ForeignKey("workers.id", ondelete="CASCADE"), nullable=False),
    Column("connection", String(16), nullable=False),
    Column("pool", String(32), nullable=False),
    Column("name", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("since", BigInteger, nullable=False),  # the player has waited
    Column("asked", BigInteger, nullable=False),  # on this connection
)

ratings = Table(
    "ratings",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("pool", String(32), primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("matches", Integer, nullable=False),
    Column("last_table", String(32), nullable=False),
    Column("last_change", Integer, nullable=False),
)

blocks = Table(
    "blocks",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("blocked", String(64), primary_key=True, index=True),
    Column("number", BigInteger, nullable=False),  # by which the player's device names it
    Column("name", Text, nullable=False),
)

# Those that each key has shown to strangers.
names = Table(
    "names",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("look", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("used", BigInteger, nullable=False, index=True),
    Column("cleared", Boolean, nullable=False),
)

# Cleared names that tables may still show.
clearings = Table(
    "clearings",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("look", Text, primary_key=True),
)

bans = Table(
    "bans",
    metadata,
    Column("player", String(64), primary_key=True),
    Column("at", BigInteger, nullable=False),  # by the wall clock
)
