"""The strangers' queue, ratings, blocks, names and bans."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def _player() -> sa.Column[str]:
    return sa.Column("player", sa.String(64), primary_key=True)


def upgrade() -> None:
    worker = sa.ForeignKey("workers.id", ondelete="CASCADE")
    op.create_table(
        "seekers",
        _player(),
        sa.Column("worker", sa.String(16), worker, nullable=False),
        sa.Column("connection", sa.String(16), nullable=False),
        sa.Column("pool", sa.String(32), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.Column("asked", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "ratings",
        _player(),
        sa.Column("pool", sa.String(32), primary_key=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("matches", sa.Integer, nullable=False),
        sa.Column("last_table", sa.String(32), nullable=False),
        sa.Column("last_change", sa.Integer, nullable=False),
    )
    op.create_table(
        "blocks",
        _player(),
        sa.Column("blocked", sa.String(64), primary_key=True, index=True),
        sa.Column("number", sa.BigInteger, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "names",
        _player(),
        sa.Column("look", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("used", sa.BigInteger, nullable=False, index=True),
        sa.Column("cleared", sa.Boolean, nullable=False),
    )
    op.create_table("clearings", _player(), sa.Column("look", sa.Text, primary_key=True))
    op.create_table("bans", _player(), sa.Column("at", sa.BigInteger, nullable=False))
