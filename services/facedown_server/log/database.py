"""The archive of finished games, in Postgres or SQLite."""

import asyncio
import time
import zlib
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager

import structlog
from pydantic_core import from_json
from sqlalchemy import URL, delete, event, false, func, make_url, text, tuple_
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, IntegrityError
from sqlalchemy.ext.asyncio import create_async_engine
from sqlmodel import SQLModel, col, select
from sqlmodel.ext.asyncio.session import AsyncSession

from facedown.protocol.views import Summary
from facedown_server.bus.errors import StartupError, unavailable
from facedown_server.contracts import game_list
from facedown_server.log.migrating import bring_up_to_date
from facedown_server.log.outcomes import Count, counts
from facedown_server.log.rows import rows_of
from facedown_server.log.schema import GameRow, LogRow, PlayerRow, TallyRow
from facedown_server.runtime.settings import Settings

log = structlog.get_logger()

SQLITE_FILE = "games.sqlite"

_DRIVERS = {"postgres": "postgresql+asyncpg", "postgresql": "postgresql+asyncpg", "sqlite": "sqlite+aiosqlite"}
_TIMEOUT_SECONDS = 10
_LOG_AGAIN_SECONDS = 60
_IDS_A_QUERY = 500
_ENCODINGS = ("UTF8", "SQL_ASCII")
"""The encodings that can hold any name. SQL_ASCII keeps whatever bytes it is given."""


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        return URL.create(_DRIVERS["sqlite"], database=str(settings.data_dir / SQLITE_FILE))
    try:
        url = make_url(settings.database_url)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise StartupError("FACEDOWN_DATABASE_URL should look like postgresql://user:password@host/name.") from None
    # Hosting providers hand out libpq's spelling.
    return url.set(query={"ssl" if key == "sslmode" else key: value for key, value in url.query.items()})


class Database:
    """The database may be down at any time, also at the start. Every method then raises `UNAVAILABLE`."""

    def __init__(self, url: URL) -> None:
        self.engine = create_async_engine(url, pool_pre_ping=True, hide_parameters=True)
        if url.get_backend_name() == "sqlite":
            # Python's driver would run DDL outside the transaction, and a crash would leave half a migration.
            event.listen(self.engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
            # Otherwise a name that was taken out would stay in the file's free pages.
            event.listen(self.engine.sync_engine, "connect", lambda raw, _: raw.execute("PRAGMA secure_delete = ON"))
        self._migrated = False
        self._migrating = asyncio.Lock()
        self._logged_error: str | None = None
        self._logged_at = 0.0

    async def check(self) -> None:
        async with self.session() as session:
            await session.connection()

    async def require_unicode(self) -> None:
        """This is not part of `check`, so that a backup can still read a database of another encoding."""
        if self.engine.name != "postgresql":
            return
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS), self.engine.connect() as connection:
                encoding = await connection.scalar(text("SHOW server_encoding"))
        except Exception as error:
            raise unavailable() from error
        if encoding not in _ENCODINGS:
            raise StartupError(
                f"The database's encoding is {encoding}, which cannot hold every name. Create one with "
                "`createdb --encoding UTF8 --template template0`; `facedown backup` and `restore` move games to it."
            )

    async def store(self, summary: Summary, records: list[bytes]) -> bool:
        """Stores a game in one transaction. Returns False, and changes nothing, if the game is there already."""
        game, others = rows_of(summary, records)
        async with self.session() as session:
            session.add(game)
            try:
                await session.flush()
            except IntegrityError:
                return False
            session.add_all(others)
            await add_to_tallies(session, [summary])
            await session.commit()
        return True

    async def records(self, game_id: str) -> list[bytes]:
        async with self.session() as session:
            row = await session.get(LogRow, game_id)
        return row.records.encode().split(b"\n") if row else []

    async def first_record(self, game_id: str) -> str | None:
        find, lines = func.instr if self.engine.name == "sqlite" else func.strpos, col(LogRow.records) + "\n"
        query = select(func.substr(lines, 1, find(lines, "\n"))).where(LogRow.game_id == game_id)
        async with self.session() as session:
            line: str | None = (await session.exec(query)).first()
        return line

    async def games(self, request: game_list.ListRequest) -> list[Summary]:
        query, place = select(GameRow.summary), (col(GameRow.created_at), col(GameRow.id))
        if player := request["user"] or request.get("player"):
            query = query.join(PlayerRow).where(PlayerRow.user_id == player)
            place = (col(PlayerRow.created_at), col(PlayerRow.game_id))
        if not request["user"]:
            query = query.where(~col(GameRow.unlisted))
        if request["kind"]:
            query = query.where(GameRow.kind == request["kind"])
        if request["before"]:
            query = query.where(tuple_(*place) < tuple(request["before"]))
        async with self.session() as session:
            rows = await session.exec(query.order_by(*(column.desc() for column in place)).limit(request["limit"]))
            return [from_json(summary) for summary in rows]

    async def summaries(self, ids: Sequence[str]) -> list[Summary]:
        """The summaries of the games with these ids, leaving out any that are not archived."""
        found: list[Summary] = []
        for start in range(0, len(ids), _IDS_A_QUERY):
            query = select(GameRow.summary).where(col(GameRow.id).in_(ids[start : start + _IDS_A_QUERY]))
            async with self.session() as session:
                found += map(from_json, await session.exec(query))
        return found

    @asynccontextmanager
    async def session(self) -> AsyncIterator[AsyncSession]:
        try:
            await self._migrate()
            async with asyncio.timeout(_TIMEOUT_SECONDS), AsyncSession(self.engine, expire_on_commit=False) as session:
                yield session
        except Exception as error:
            # The archiver tries twice a second, and on a full disk its reads succeed between the failures.
            described = repr(error)
            if described != self._logged_error or time.monotonic() > self._logged_at + _LOG_AGAIN_SECONDS:
                log.warning("the database cannot be used", error=described)
                self._logged_error, self._logged_at = described, time.monotonic()
            raise unavailable() from error

    async def _migrate(self) -> None:
        async with self._migrating:
            if not self._migrated:
                async with self.engine.begin() as connection:
                    await connection.run_sync(bring_up_to_date)
                self._migrated = True


async def add_to_tallies(session: AsyncSession, games: Iterable[Summary]) -> None:
    """The rows are written in one order, so that two replicas never wait for each other."""
    added = sorted(Counter(each for game in games for each in counts(game)).items())
    if added:
        insert = upsert(session, TallyRow)
        more = {"games": TallyRow.games + insert.excluded.games}
        await session.exec(
            insert.on_conflict_do_update(index_elements=Count._fields, set_=more),
            params=[{**each._asdict(), "games": number} for each, number in added],
        )


def upsert(session: AsyncSession, table: type[SQLModel]) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(table) if session.get_bind().dialect.name == "sqlite" else postgresql.insert(table)


async def take_lock(session: AsyncSession, name: str) -> None:
    """Holds the lock until the transaction ends. Call it first, in a transaction that reads and then writes."""
    if session.get_bind().dialect.name == "postgresql":
        await session.exec(select(func.pg_advisory_xact_lock(zlib.crc32(name.encode()))))
    else:
        # SQLite has one lock, which any write takes. It waits for that only if the transaction has read nothing yet.
        await session.exec(delete(TallyRow).where(false()))
