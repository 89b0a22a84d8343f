"""The archive's tables. A change here needs a migration in `migrations/versions`.

JSON is stored as text, escaped as it is in the log: JSONB would refuse a NUL in somebody's entropy.
"""

from sqlalchemy import Index, String, Text
from sqlmodel import Field, SQLModel

# Pages are merged with the live list, so the database must order ids as Python does.
_Ordered = String(32).with_variant(String(32, collation="C"), "postgresql")


class GameRow(SQLModel, table=True):
    __tablename__ = "games"
    __table_args__ = (Index("games_by_time", "created_at", "id"), Index("games_by_kind", "kind", "created_at", "id"))

    id: str = Field(primary_key=True, sa_type=_Ordered)
    kind: str = Field(max_length=32)
    created_at: str = Field(sa_type=_Ordered)
    unlisted: bool = False
    summary: str = Field(sa_type=Text)


class PlayerRow(SQLModel, table=True):
    __tablename__ = "players"

    user_id: str = Field(primary_key=True, max_length=32)
    created_at: str = Field(primary_key=True, sa_type=_Ordered)
    game_id: str = Field(primary_key=True, foreign_key="games.id", sa_type=_Ordered)
    outcome: str | None = Field(default=None, max_length=8)


class LogRow(SQLModel, table=True):
    """`records` has one record a line, byte for byte as the stream had them."""

    __tablename__ = "logs"

    game_id: str = Field(primary_key=True, foreign_key="games.id", sa_type=_Ordered)
    records: str = Field(sa_type=Text)
