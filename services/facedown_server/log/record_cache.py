"""A game's records, from the stream or the database, with the most recently used kept in memory."""

from collections import OrderedDict

from pydantic_core import from_json

from facedown.kit.core import export
from facedown.kit.core.history import History
from facedown.kit.core.history_index import HistoryIndex
from facedown.kit.core.record import Record
from facedown.protocol import messages
from facedown.protocol.errors import game_not_found
from facedown.protocol.rules import Rules
from facedown_server.log.database import Database
from facedown_server.stores.journal import Journal

_MOST_RECORDS = 10_000


class Volume:
    """`history` has taken in all of `records`. `sequence` is the last one's in the stream."""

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

    def page(self, viewer: str, after: int, user_id: str | None) -> messages.History:
        return export.page(self.records, viewer, after, user_id, self._index.before(viewer, after))


class Shelf:
    def __init__(self, journal: Journal, database: Database) -> None:
        self._journal = journal
        self._database = database
        self._volumes: OrderedDict[str, Volume] = OrderedDict()

    async def get(self, game_id: str) -> Volume:
        # Taken off the shelf while it is read, so that two requests never extend one volume.
        volume = self._volumes.pop(game_id, None)
        if volume is None or volume.history.state.status != "finished":
            with self._journal.set_aside.if_unreadable(game_id):
                volume = await self._from_stream(game_id, volume) or await self._from_database(game_id)
        if volume.history.state.removed:
            raise game_not_found()
        self._volumes[game_id] = volume
        while len(self._volumes) > 1 and sum(len(each.records) for each in self._volumes.values()) > _MOST_RECORDS:
            self._volumes.popitem(last=False)
        return volume

    def forget(self, game_id: str) -> None:
        self._volumes.pop(game_id, None)

    async def rules(self, game_id: str) -> Rules:
        """Reads only the first record."""
        record = await self._journal.first(game_id)
        if record is None and (line := await self._database.first_record(game_id)):
            record = from_json(line)
        if record is None:
            raise game_not_found()
        return record["opening"]["rules"]

    async def _from_stream(self, game_id: str, known: Volume | None) -> Volume | None:
        last = await self._journal.last(game_id)
        if last is None:
            return None
        if known and known.sequence == last.sequence:
            return known
        stored = await self._journal.read(game_id, known.sequence if known else 0, last.sequence)
        if len(stored) + (len(known.records) if known else 0) != last.record["n"] + 1:
            return None
        records: list[Record] = [from_json(each.data) for each in stored]
        if known is None:
            return Volume(records, last.sequence)
        known.extend(records, last.sequence)
        return known

    async def _from_database(self, game_id: str) -> Volume:
        records: list[Record] = [from_json(line) for line in await self._database.records(game_id)]
        if not records:
            raise game_not_found()
        return Volume(records, 0)
