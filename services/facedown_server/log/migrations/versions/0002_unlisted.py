"""Games that only their players' lists show."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("unlisted", sa.Boolean, nullable=False, server_default=sa.false()))
