"""Keeps one game's entry in the `tables` bucket, and whoever follows the lobby, up to date."""

import structlog

from facedown.protocol import subjects
from facedown_server.bus.connection import Bus
from facedown_server.contracts.game_list import Entry, announce_change
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import Listed, Tables

log = structlog.get_logger()


class Listing:
    def __init__(self, bus: Bus, tables: Tables, journal: Journal) -> None:
        self.is_current = False
        self._bus = bus
        self._tables = tables
        self._journal = journal
        self._listed: Listed | None = None

    def doubt(self) -> None:
        self.is_current, self._listed = False, None

    async def update(self, entry: Entry, length: int) -> None:
        """`length` is that of the log, so an engine that is behind overwrites nothing. A failure is mended later."""
        game_id, known = entry["game"]["id"], self._listed
        if known and known.entry == entry:
            return
        self.doubt()
        try:
            known = known or await self._tables.get(game_id)
            if known is None or (known.entry != entry and not await self._is_ahead(known, length)):
                self._listed = await self._tables.put(entry, length, replacing=known)
                if known is None and length > 1 and await self._journal.last(game_id) is None:
                    # It was archived while we were loading it.
                    await self._tables.delete(game_id)
                else:
                    change: subjects.Change = "removed" if entry["removed"] else "changed" if known else "created"
                    announce_change(self._bus, change, entry["game"])
            else:
                self._listed = known
        except Exception as error:
            log.warning("could not list a game", game=game_id, error=repr(error))
            self._listed = None
        else:
            self.is_current = True

    async def _is_ahead(self, known: Listed, length: int) -> bool:
        """An entry that is ahead of the log itself tells of records that a power cut took, and does not count."""
        if known.length <= length:
            return False
        last = await self._journal.last(known.entry["game"]["id"])
        return last is None or known.length <= last.record["n"] + 1
