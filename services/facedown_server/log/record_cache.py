"""A game's records, from the stream or the database, with the most recently used kept in memory."""

import asyncio
from collections import OrderedDict
from weakref import WeakValueDictionary

from facedown.kit.core import export
from facedown.kit.core.history import History
from facedown.kit.core.history_index import HistoryIndex
from facedown.kit.core.record import Record
from facedown.protocol import messages
from facedown.protocol.errors import game_not_found
from facedown.protocol.rules import Rules
from facedown_server.log.database import Database
from facedown_server.stores.journal import Journal
from facedown_server.stores.log_reader import LogReader
from facedown_server.stores.records import parse

_MOST_RECORDS = 10_000


class CachedGame:
    """`history` has taken in all of `records`. `sequence` is the last record's number in the stream."""

    def __init__(self, records: list[Record], sequence: int) -> None:
        self.records: list[Record] = []
        self.history = History(records[0]["opening"])
        self._index = HistoryIndex()
        self.extend(records, sequence)

    def extend(self, records: list[Record], sequence: int) -> None:
        for record in records:
            self.history.add(record)
            self._index.note(self.history)
        self.records += records
        self.sequence = sequence

    def history_at(self, length: int, viewer: str) -> History:
        """The history after that many records, for reading what the viewer saw then."""
        version = self.records[length - 1]["versions"].get(viewer, 0)
        history = self._index.before(viewer, version) or History(self.records[0]["opening"])
        for record in self.records[history.length : length]:
            history.add(record)
        return history

    def page(self, viewer: str, after: int, user_id: str | None) -> messages.History:
        return export.page(self.records, viewer, after, user_id, self._index.before(viewer, after))


class RecordCache:
    def __init__(self, journal: Journal, database: Database) -> None:
        self._journal = journal
        self._database = database
        self._games: OrderedDict[str, CachedGame] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._outdated_reads: set[str] = set()
        """The games that were forgotten while they were being read."""

    async def get(self, game_id: str) -> CachedGame:
        """A page asks several things at once. They take turns, so that its game is read and folded only once."""
        async with self._locks.setdefault(game_id, asyncio.Lock()):
            try:
                return await self._read(game_id)
            finally:
                if game_id in self._outdated_reads:
                    self._outdated_reads.remove(game_id)
                    self._games.pop(game_id, None)

    def forget(self, game_id: str) -> None:
        self._games.pop(game_id, None)
        if (lock := self._locks.get(game_id)) and lock.locked():
            self._outdated_reads.add(game_id)

    async def rules(self, game_id: str) -> Rules:
        """Reads only the game's first record, which declares its rules."""
        if (game := self._games.get(game_id)) and game.history.state.status == "finished":
            return game.records[0]["opening"]["rules"]
        record = await self._journal.first(game_id)
        if record is None and (line := await self._database.first_record(game_id)):
            record = parse(line)
        if record is None:
            raise game_not_found()
        return record["opening"]["rules"]

    async def _read(self, game_id: str) -> CachedGame:
        # The game is out of the cache while its log is read, so that a read which fails leaves nothing half extended.
        game = self._games.pop(game_id, None)
        if game is None or game.history.state.status != "finished":
            with self._journal.damaged.if_unreadable(game_id):
                game = await self._from_stream(game_id, game) or await self._from_database(game_id)
        if game.history.state.removed:
            raise game_not_found()
        self._games[game_id] = game
        while len(self._games) > 1 and sum(len(each.records) for each in self._games.values()) > _MOST_RECORDS:
            self._games.popitem(last=False)
        return game

    async def _from_stream(self, game_id: str, cached: CachedGame | None) -> CachedGame | None:
        """Returns None if NATS has no log of the game, or only a part of one that has been archived."""
        last = await self._journal.last(game_id)
        if last is None:
            return None
        if cached and cached.sequence == last.sequence:
            return cached
        after, known_records = (cached.sequence, len(cached.records)) if cached else (0, 0)
        records = await LogReader(self._journal, game_id).rest(after, known_records, last)
        if records is None:
            return None
        if cached is None:
            return CachedGame(records, last.sequence)
        cached.extend(records, last.sequence)
        return cached

    async def _from_database(self, game_id: str) -> CachedGame:
        records = [parse(line) for line in await self._database.records(game_id)]
        if not records:
            raise game_not_found()
        return CachedGame(records, 0)
