"""Groups, with their members, talk, matches and standings."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def _of_group(name: str, *columns: sa.Column[Any]) -> None:
    owner = sa.ForeignKey("groups.id", ondelete="CASCADE")
    op.create_table(name, sa.Column("group_id", sa.String(32), owner, primary_key=True), *columns)


def _number(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, primary_key=True, autoincrement=False)


def _counts(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "groups",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("link", sa.String(32), nullable=False, unique=True),
        sa.Column("title", sa.Text, nullable=False),
        *_counts("owner", "utc_offset", "last_member", "last_line", "last_match", "caller"),
        *_counts("erasures"),
        sa.Column("called", sa.BigInteger, nullable=False),
        sa.Column("expires", sa.BigInteger, nullable=False, index=True),
    )
    _of_group(
        "group_members",
        _number("number"),
        sa.Column("player", sa.String(64), nullable=False, index=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.Column("calls", sa.Boolean, nullable=False),
        sa.Column("called", sa.BigInteger, nullable=False),
        *_counts("read"),
    )
    _of_group("group_barred", sa.Column("mark", sa.String(64), primary_key=True))
    worker = sa.ForeignKey("workers.id", ondelete="CASCADE")
    _of_group(
        "group_presence",
        sa.Column("worker", sa.String(16), worker, primary_key=True, index=True),
        _number("member"),
    )
    _of_group(
        "group_lines",
        _number("number"),
        *_counts("member"),
        sa.Column("token", sa.String(32), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    _of_group(
        "group_matches",
        _number("number"),
        sa.Column("game", sa.String(64), nullable=False),
        sa.Column("ended", sa.BigInteger, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("record", sa.Text, nullable=False),
    )
    _of_group(
        "group_tallies",
        *map(_number, ("member", "rival", "month")),
        sa.Column("game", sa.String(64), primary_key=True),
        *_counts("won", "drawn", "lost"),
    )
    op.create_table(
        "group_departures",
        sa.Column("group_id", sa.String(32), primary_key=True),
        sa.Column("player", sa.String(64), primary_key=True),
        sa.Column("due", sa.BigInteger, nullable=False),
    )
