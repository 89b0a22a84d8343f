"""Putting a new name in place of a user's old ones, in the finished games and in the stream of results."""

from msgspec.json import encode
from sqlmodel import col, select

from facedown_server.bus.connection import Bus
from facedown_server.contracts import log_calls, notices
from facedown_server.contracts.game_list import Entry
from facedown_server.log.database import Database, take_lock
from facedown_server.log.results import Results
from facedown_server.log.schema import GameRow, LogRow, MentionRow
from facedown_server.stores.documents import Documents
from facedown_server.stores.renames import Rename, mentioned_in, renamed_json, renamed_log
from facedown_server.stores.table_mirror import TableMirror

_GAMES_A_CALL = 50


class Renaming:
    """Each method does one batch, and returns where to go on, or None at the end. A batch may be done again."""

    def __init__(self, bus: Bus, database: Database, renames: Documents[Rename], backlog: TableMirror[Entry]) -> None:
        self._backlog = backlog
        self._bus = bus
        self._database = database
        self._renames = renames

    async def in_games(self, request: log_calls.RenameRequest) -> str | None:
        # This fails, as `all` does not, if the bucket cannot be read.
        await self._renames.get(request["user"])
        ids = await self._games_naming(request["user"], request["after"], _GAMES_A_CALL)
        for game_id in ids:
            await self._rewrite(game_id)
            # Also if nothing has changed: the last try may have got no further than this.
            notices.WITHDRAWN.announce(self._bus, {"game": game_id})
        return ids[-1] if len(ids) == _GAMES_A_CALL else None

    async def in_results(self, request: log_calls.RenameRequest) -> str | None:
        # A game with a result is in the backlog until it is in the archive. Most who delete an account have neither.
        is_in_backlog = request["user"] in mentioned_in(encode(await self._backlog.values()))
        if not (is_in_backlog or await self._games_naming(request["user"], "", 1)):
            return None
        after = await Results(self._bus).rename(await self._renames.all(), int(request["after"] or 0))
        return None if after is None else str(after)

    async def _games_naming(self, user_id: str, after: str, limit: int) -> list[str]:
        query = select(MentionRow.game_id).where(MentionRow.user_id == user_id, MentionRow.game_id > after)
        async with self._database.session() as session:
            return list(await session.exec(query.order_by(col(MentionRow.game_id)).limit(limit)))

    async def _rewrite(self, game_id: str) -> None:
        async with self._database.session() as session:
            await take_lock(session, "names")
            game, log = await session.get_one(GameRow, game_id), await session.get_one(LogRow, game_id)
            renames = await self._renames.all()
            game.summary = renamed_json(game.summary.encode(), renames, game.created_at).decode()
            log.records = renamed_log([log.records.encode()], renames, game.created_at)[0].decode()
            await session.commit()
