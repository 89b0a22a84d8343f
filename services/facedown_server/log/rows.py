"""The rows that one finished game adds to the archive."""

from pydantic_core import to_json
from sqlmodel import SQLModel

from facedown.protocol.options import is_unlisted
from facedown.protocol.views import Summary
from facedown_server.log.outcomes import outcomes
from facedown_server.log.schema import GameRow, LogRow, MentionRow, PlacingRow, PlayerRow
from facedown_server.log.skill import placings
from facedown_server.stores.renames import mentioned_in


def rows_of(summary: Summary, records: list[bytes]) -> tuple[GameRow, list[SQLModel]]:
    """The game's own row, and the rows that refer to it."""
    game_id, created_at, log = summary["id"], summary["created_at"], b"\n".join(records)
    game = GameRow(
        id=game_id,
        kind=summary["kind"],
        created_at=created_at,
        unlisted=is_unlisted(summary["options"]),
        summary=to_json(summary).decode(),
    )
    users, ended = {seat["user"]["id"] for seat in summary["seats"] if seat["user"]}, outcomes(summary)
    return game, [
        *(PlayerRow(user_id=user, created_at=created_at, game_id=game_id, outcome=ended.get(user)) for user in users),
        *(MentionRow(user_id=user, game_id=game_id) for user in mentioned_in(log)),
        *placing_rows(summary),
        LogRow(game_id=game_id, records=log.decode()),
    ]


def placing_rows(game: Summary) -> list[PlacingRow]:
    return [
        PlacingRow(kind=game["kind"], ended_at=game["result"]["ended_at"], game_id=game["id"], **placing._asdict())
        for placing in placings(game)
        if game["result"]
    ]
