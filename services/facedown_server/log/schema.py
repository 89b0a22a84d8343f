"""The archive's tables. A change here needs a migration in `migrations/versions`.

JSON is stored as text, escaped as it is in the log: JSONB would refuse a NUL in somebody's entropy.
"""

from sqlalchemy import Index, String, Text, false, text
from sqlmodel import Field, SQLModel

# Pages are merged with the live list, so the database must order ids as Python does.
_Ordered = String(32).with_variant(String(32, collation="C"), "postgresql")
_UNRATED = text("number IS NULL")


class GameRow(SQLModel, table=True):
    __tablename__ = "games"
    __table_args__ = (Index("games_by_time", "created_at", "id"), Index("games_by_kind", "kind", "created_at", "id"))

    id: str = Field(primary_key=True, sa_type=_Ordered)
    kind: str = Field(max_length=32)
    created_at: str = Field(sa_type=_Ordered)
    unlisted: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    summary: str = Field(sa_type=Text)


class PlayerRow(SQLModel, table=True):
    """Only a migration reads `outcome`. Tallies come from `TallyRow`."""

    __tablename__ = "players"

    user_id: str = Field(primary_key=True, max_length=32)
    created_at: str = Field(primary_key=True, sa_type=_Ordered)
    game_id: str = Field(primary_key=True, foreign_key="games.id", sa_type=_Ordered)
    outcome: str | None = Field(default=None, max_length=8)


class LogRow(SQLModel, table=True):
    """`records` has one record a line, as the stream had them, except for new names."""

    __tablename__ = "logs"

    game_id: str = Field(primary_key=True, foreign_key="games.id", sa_type=_Ordered)
    records: str = Field(sa_type=Text)


class MentionRow(SQLModel, table=True):
    """The user's name is in the game's log, if only as an observer's, or as that of a guest who declined."""

    __tablename__ = "mentions"

    user_id: str = Field(primary_key=True, max_length=32)
    game_id: str = Field(primary_key=True, foreign_key="games.id", sa_type=_Ordered)


class TallyRow(SQLModel, table=True):
    """How many of a user's games ended in one way. `outcomes.Count` says what `scope` is."""

    __tablename__ = "tallies"

    user_id: str = Field(primary_key=True, max_length=32)
    scope: str = Field(primary_key=True, max_length=32)
    kind: str = Field(primary_key=True, max_length=32)
    outcome: str = Field(primary_key=True, max_length=8)
    games: int


class PlacingRow(SQLModel, table=True):
    """One player of a rated game, with their rating after it. `number` counts its kind's games, once rated."""

    __tablename__ = "placings"
    __table_args__ = (
        Index("placings_by_user", "user_id", "kind", "ended_at", "game_id"),
        Index("placings_unrated", "ended_at", "game_id", sqlite_where=_UNRATED, postgresql_where=_UNRATED),
    )

    kind: str = Field(primary_key=True, max_length=32)
    ended_at: str = Field(primary_key=True, sa_type=_Ordered)
    game_id: str = Field(primary_key=True, foreign_key="games.id", sa_type=_Ordered)
    user_id: str = Field(primary_key=True, max_length=32)
    side: int
    rank: int
    has_won: bool
    number: int | None = None
    mu: float = 0
    sigma: float = 0
    games: int = 0
    won: int = 0


class RatingRow(SQLModel, table=True):
    """A user's rating after their last game of a kind."""

    __tablename__ = "ratings"
    __table_args__ = (Index("ratings_by_user", "user_id"),)

    kind: str = Field(primary_key=True, max_length=32)
    user_id: str = Field(primary_key=True, max_length=32)
    mu: float
    sigma: float
    games: int
    won: int
