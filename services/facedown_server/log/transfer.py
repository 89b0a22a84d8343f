"""The whole archive at once, for backup and restore. As in `Database`, a failure raises `UNAVAILABLE`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import col, select
from sqlmodel.ext.asyncio.session import AsyncSession

from facedown.protocol.views import Summary
from facedown_server.bus.errors import unavailable
from facedown_server.log.database import Database, add_to_tallies
from facedown_server.log.rows import rows_of
from facedown_server.log.schema import GameRow, LogRow

_TIMEOUT_SECONDS = 60


class Archived(NamedTuple):
    """A game's text as it is stored, whether or not that makes sense."""

    id: str
    summary: str
    records: str | None


async def game_ids(database: Database) -> list[str]:
    async with transaction(database) as session, asyncio.timeout(_TIMEOUT_SECONDS):
        return list(await session.exec(select(GameRow.id)))


async def read(database: Database, ids: Sequence[str]) -> list[Archived]:
    query = select(GameRow.id, GameRow.summary, LogRow.records).outerjoin(LogRow).where(col(GameRow.id).in_(ids))
    async with transaction(database) as session, asyncio.timeout(_TIMEOUT_SECONDS):
        return [Archived(*row) for row in await session.exec(query)]


async def write(session: AsyncSession, games: Sequence[tuple[Summary, list[bytes]]]) -> None:
    rows = [rows_of(summary, records) for summary, records in games]
    session.add_all(game for game, _ in rows)
    await session.flush()
    session.add_all(row for _, others in rows for row in others)
    await add_to_tallies(session, (summary for summary, _ in games))
    await session.flush()


@asynccontextmanager
async def transaction(database: Database) -> AsyncIterator[AsyncSession]:
    """Nothing is kept unless the caller commits."""
    await database.check()
    try:
        async with AsyncSession(database.engine) as session:
            yield session
    except (SQLAlchemyError, OSError) as error:
        raise unavailable() from error
