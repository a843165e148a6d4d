"""The cups of groups."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    owner = sa.ForeignKey("groups.id", ondelete="CASCADE")
    op.create_table(
        "group_cups",
        sa.Column("group_id", sa.String(32), owner, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("body", sa.Text, nullable=False),
    )
