"""Reading a game's log from the journal, and checking it. Every service and command reads a log through this."""

from collections.abc import Sequence
from contextlib import suppress

from facedown.kit.core.history import History
from facedown.kit.core.record import Record
from facedown_server.stores.damage import UNREADABLE
from facedown_server.stores.journal import Journal, LastRecord
from facedown_server.stores.records import check_outlines, fold, parse
from facedown_server.stores.streams import StoredMessage


class LogReader:
    """If the game's log turns out to be damaged, a method notes that in `journal.damaged` and raises `Damaged`.

    `after` and `until` are sequence numbers in the stream. A game that has left NATS has no records.
    """

    def __init__(self, journal: Journal, game_id: str) -> None:
        self._journal = journal
        self._game_id = game_id

    async def records(self, after: int, until: int) -> list[Record]:
        """Parses a part of the log. A record that is missing shows only when the part is folded."""
        return self._parse(await self._journal.read(self._game_id, after, until))

    async def rest(self, after: int, known_records: int, last: LastRecord) -> list[Record] | None:
        """The records that follow the known ones, or None if NATS does not have just as many as `last` counts."""
        stored = await self._journal.read(self._game_id, after, last.sequence)
        return self._parse(stored) if known_records + len(stored) == last.log_length else None

    def fold(self, records: Sequence[Record], history: History | None = None) -> History:
        """Adds the records to the history, or to a new one, and checks that none is missing or out of place."""
        with self._journal.damaged.if_unreadable(self._game_id):
            return fold(records, history)

    async def continue_checkpoint(self, history: History, after: int, last: LastRecord) -> bool:
        """Brings a checkpoint's history up to the last record. Returns False if the two do not fit together.

        The checkpoint may be the one at fault, so a bad fit does not mark the game as damaged.
        """
        records = await self.records(after, last.sequence)
        with suppress(*UNREADABLE):
            return fold(records, history).length == last.log_length
        return False

    async def copy(self) -> list[bytes]:
        """The whole log as it is stored. Only the outline of each record is checked, which is cheap."""
        last = await self._journal.last(self._game_id)
        log = [each.data for each in await self._journal.read(self._game_id, 0, last.sequence)] if last else []
        with self._journal.damaged.if_unreadable(self._game_id):
            check_outlines(log)
        return log

    async def verified_copy(self) -> list[bytes]:
        """The whole log as it is stored, which has also been folded to prove that an engine can load it."""
        if log := await self.copy():
            with self._journal.damaged.if_unreadable(self._game_id):
                fold([parse(data) for data in log])
        return log

    def _parse(self, stored: list[StoredMessage]) -> list[Record]:
        with self._journal.damaged.if_unreadable(self._game_id):
            return [parse(each.data) for each in stored]
