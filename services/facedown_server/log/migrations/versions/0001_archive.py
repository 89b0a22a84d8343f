"""Finished games, who played them, and their logs."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    ordered = sa.String(32).with_variant(sa.String(32, collation="C"), "postgresql")
    op.create_table(
        "games",
        sa.Column("id", ordered, primary_key=True),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("created_at", ordered, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
    )
    op.create_index("games_by_time", "games", ["created_at", "id"])
    op.create_index("games_by_kind", "games", ["kind", "created_at", "id"])
    op.create_table(
        "players",
        sa.Column("user_id", sa.String(32), primary_key=True),
        sa.Column("created_at", ordered, primary_key=True),
        sa.Column("game_id", ordered, sa.ForeignKey("games.id"), primary_key=True),
    )
    op.create_table(
        "logs",
        sa.Column("game_id", ordered, sa.ForeignKey("games.id"), primary_key=True),
        sa.Column("records", sa.Text, nullable=False),
    )
