"""How each game ended for each of its players, so that a tally reads no summaries."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_PAGE = sa.text("SELECT id, created_at, summary FROM games WHERE id > :after ORDER BY id LIMIT 1000")
_FILL = sa.text("UPDATE players SET outcome = :outcome WHERE user_id = :user AND created_at = :at AND game_id = :game")


def upgrade() -> None:
    op.add_column("players", sa.Column("outcome", sa.String(8), nullable=True))
    connection, after = op.get_bind(), ""
    while games := connection.execute(_PAGE, {"after": after}).all():
        after = games[-1].id
        rows = [
            {"outcome": outcome, "user": user, "at": game.created_at, "game": game.id}
            for game in games
            for user, outcome in _outcomes(game.summary).items()
        ]
        if rows:
            connection.execute(_FILL, rows)


def _outcomes(summary: str) -> dict[str, str]:
    game = json.loads(summary)
    winners, seats = game["result"]["winners"], game["seats"]
    best = "drawn" if len(winners) == len(seats) > 1 else "won"
    return {s["user"]["id"]: best if s["seat"] in winners else "lost" for s in seats if s["user"] and winners}
