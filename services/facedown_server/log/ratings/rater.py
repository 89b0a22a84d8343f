"""Rating the archived games in the order in which they ended, whatever the order in which they were archived."""

import asyncio
import time
from collections.abc import Sequence
from itertools import count, groupby

from pydantic_core import from_json
from sqlalchemy import ColumnElement, delete, tuple_, update
from sqlmodel import col, select
from sqlmodel.ext.asyncio.session import AsyncSession

from facedown_server.log.database import Database, take_lock, upsert
from facedown_server.log.rows import placing_rows
from facedown_server.log.schema import GameRow, PlacingRow, RatingRow
from facedown_server.log.skill import Placing, Rating, after_game

_ROWS_AT_ONCE = 2000
_PAUSE_SECONDS = 0.15
"""Between batches. A writer that waits for SQLite looks every 0.1 s, and would otherwise never get its turn."""
_LOOK_AGAIN_SECONDS = 30
"""Another replica may have died between archiving a game and rating it."""

ORDER = (col(PlacingRow.ended_at), col(PlacingRow.game_id))
Place = tuple[str, str]
"""A game's place in that order."""


class Rater:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._due_at = 0.0

    def note_new_game(self) -> None:
        self._due_at = 0.0

    async def catch_up_if_due(self) -> None:
        if time.monotonic() >= self._due_at:
            self._due_at = time.monotonic() + _LOOK_AGAIN_SECONDS
            try:
                await self.catch_up()
            except BaseException:
                self.note_new_game()
                raise

    async def catch_up(self) -> None:
        for batch in count():
            async with self._database.session() as session:
                if not await _first_unrated(session):
                    return
            if batch:
                await asyncio.sleep(_PAUSE_SECONDS)
            async with self._database.session() as session:
                await take_lock(session, "ratings")
                if first := await _first_unrated(session):
                    await _rate_from(session, first.kind, (first.ended_at, first.game_id))
                    await session.commit()


async def forget_ratings(session: AsyncSession) -> int:
    """Takes the placings afresh from the archive's games, with no ratings. Returns the number of rated games."""
    await take_lock(session, "ratings")
    await session.exec(delete(RatingRow))
    await session.exec(delete(PlacingRow))
    rated, after, total = col(GameRow.summary).contains('"rated":true'), "", 0
    query = select(GameRow.id, GameRow.summary).where(rated).order_by(col(GameRow.id)).limit(_ROWS_AT_ONCE)
    while page := (await session.exec(query.where(col(GameRow.id) > after))).all():
        games = [rows for _, summary in page if (rows := placing_rows(from_json(summary)))]
        session.add_all(row for rows in games for row in rows)
        await session.flush()
        after, total = page[-1][0], total + len(games)
    return total


async def games_where(
    session: AsyncSession, *conditions: ColumnElement[bool]
) -> tuple[list[list[PlacingRow]], Place | None]:
    """The first games that match, each as its rows. If there are more, also the place of the next one."""
    query = select(PlacingRow).where(*conditions).order_by(*ORDER).limit(_ROWS_AT_ONCE)
    rows = (await session.exec(query)).all()
    games = [list(group) for _, group in groupby(rows, lambda row: row.game_id)]
    if len(rows) < _ROWS_AT_ONCE:
        return games, None
    return games[:-1], (rows[-1].ended_at, rows[-1].game_id)


def placings_in(rows: Sequence[PlacingRow]) -> list[Placing]:
    return [Placing(row.user_id, row.side, row.rank, row.has_won) for row in rows]


def rating_in(row: PlacingRow | RatingRow) -> Rating:
    return Rating(row.mu, row.sigma, row.games, row.won)


async def _first_unrated(session: AsyncSession) -> PlacingRow | None:
    query = select(PlacingRow).where(col(PlacingRow.number).is_(None)).order_by(*ORDER).limit(1)
    return (await session.exec(query)).first()


async def _rate_from(session: AsyncSession, kind: str, start: Place) -> None:
    """Rates a batch of games. Every later game of the kind must be rated again, so the next is marked as unrated."""
    of_kind = col(PlacingRow.kind) == kind
    games, following = await games_where(session, of_kind, tuple_(*ORDER) >= start)
    latest = select(PlacingRow).where(of_kind, tuple_(*ORDER) < start).order_by(*(each.desc() for each in ORDER))
    previous = (await session.exec(latest.limit(1))).first()
    ratings: dict[str, Rating] = {}
    for user_id in {row.user_id for rows in games for row in rows}:
        if row := (await session.exec(latest.where(PlacingRow.user_id == user_id).limit(1))).first():
            ratings[user_id] = rating_in(row)
    for number, rows in enumerate(games, 1 + ((previous and previous.number) or 0)):
        ratings |= after_game(ratings, placings_in(rows))
        for row in rows:
            row.number, (row.mu, row.sigma, row.games, row.won) = number, ratings[row.user_id]
    if following:
        await session.exec(update(PlacingRow).where(of_kind, tuple_(*ORDER) == following).values(number=None))
    insert = upsert(session, RatingRow)
    replace = {name: insert.excluded[name] for name in Rating._fields}
    await session.exec(
        insert.on_conflict_do_update(index_elements=["kind", "user_id"], set_=replace),
        params=[{"kind": kind, "user_id": user_id, **rating._asdict()} for user_id, rating in ratings.items()],
    )
