"""Who is named in which game, running tallies, and ratings. No game from before this revision was rated."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_PAGE = sa.text("SELECT game_id, records FROM logs WHERE game_id > :after ORDER BY game_id LIMIT 100")
_MENTION = re.compile(r'\{"id":"(u[0-9a-f]{16})","name":"')

_TALLIES = """
    INSERT INTO tallies (user_id, scope, kind, outcome, games)
    SELECT user_id, scope, kind, outcome, count(*) FROM (
        SELECT user_id, kind, outcome,
            CASE WHEN people > 1 THEN 'people' ELSE 'bots' END
                || CASE WHEN unlisted THEN '_unlisted' ELSE '' END AS scope
        FROM (
            SELECT user_id, game_id, outcome, count(*) OVER (PARTITION BY game_id) AS people
            FROM players WHERE user_id NOT LIKE 'bot-%' AND outcome IS NOT NULL
        ) AS seats JOIN games ON games.id = seats.game_id
    ) AS counted GROUP BY user_id, scope, kind, outcome
"""
_TALLIES_AGAINST_RIVALS = """
    INSERT INTO tallies (user_id, scope, kind, outcome, games)
    SELECT own.user_id, rival.user_id, games.kind, own.outcome, count(*)
    FROM players AS own
        JOIN players AS rival ON rival.game_id = own.game_id AND rival.user_id != own.user_id
        JOIN games ON games.id = own.game_id
    WHERE own.user_id NOT LIKE 'bot-%' AND rival.user_id NOT LIKE 'bot-%'
        AND (own.outcome != rival.outcome OR own.outcome = 'drawn')
    GROUP BY own.user_id, rival.user_id, games.kind, own.outcome
"""


def upgrade() -> None:
    ordered = sa.String(32).with_variant(sa.String(32, collation="C"), "postgresql")
    mentions = op.create_table(
        "mentions",
        _key("user_id"),
        sa.Column("game_id", ordered, sa.ForeignKey("games.id"), primary_key=True),
    )
    op.create_table(
        "tallies",
        *map(_key, ("user_id", "scope", "kind")),
        sa.Column("outcome", sa.String(8), primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
    )
    op.create_table(
        "placings",
        _key("kind"),
        sa.Column("ended_at", ordered, primary_key=True),
        sa.Column("game_id", ordered, sa.ForeignKey("games.id"), primary_key=True),
        _key("user_id"),
        sa.Column("side", sa.Integer, nullable=False),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("has_won", sa.Boolean, nullable=False),
        sa.Column("number", sa.Integer, nullable=True),
        *_rating(),
    )
    op.create_index("placings_by_user", "placings", ["user_id", "kind", "ended_at", "game_id"])
    unrated = sa.text("number IS NULL")
    op.create_index(
        "placings_unrated", "placings", ["ended_at", "game_id"], sqlite_where=unrated, postgresql_where=unrated
    )
    op.create_table("ratings", _key("kind"), _key("user_id"), *_rating())
    op.create_index("ratings_by_user", "ratings", ["user_id"])

    op.execute(_TALLIES)
    op.execute(_TALLIES_AGAINST_RIVALS)
    connection, after = op.get_bind(), ""
    while logs := connection.execute(_PAGE, {"after": after}).all():
        after = logs[-1].game_id
        rows = [
            {"user_id": user, "game_id": log.game_id} for log in logs for user in set(_MENTION.findall(log.records))
        ]
        op.bulk_insert(mentions, rows)


def _key(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(32), primary_key=True)


def _rating() -> list[sa.schema.SchemaItem]:
    return [
        sa.Column("mu", sa.Float, nullable=False),
        sa.Column("sigma", sa.Float, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("won", sa.Integer, nullable=False),
    ]
