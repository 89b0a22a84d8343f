"""Moves finished games from the stream to the database. Any step can be repeated, by any replica."""

import asyncio

from facedown.protocol.errors import Refused
from facedown_server.bus.journal import Journal, is_final
from facedown_server.bus.tables import Entry, Tables
from facedown_server.log.database import Database


class Archiver:
    def __init__(self, journal: Journal, tables: Tables, database: Database) -> None:
        self._journal = journal
        self._tables = tables
        self._database = database

    async def sweep(self) -> None:
        """One game that cannot be stored holds up no other."""
        for entry in await self._tables.entries():
            if entry["removed"] or entry["game"]["status"] == "finished":
                try:
                    await self._archive(entry)
                except Refused:
                    await asyncio.sleep(0.2)

    async def _archive(self, entry: Entry) -> None:
        game_id = entry["game"]["id"]
        if last := await self._journal.last(game_id):
            if not is_final(last.record):
                return
            if not entry["removed"]:
                stored = await self._journal.read(game_id, 0, last.sequence)
                if len(stored) != last.record["n"] + 1:
                    # Another replica is purging it, or died while it did.
                    if not await self._database.records(game_id):
                        return
                else:
                    await self._database.store(entry["game"], [each.data for each in stored])
            await self._journal.purge(game_id)
        await self._tables.delete(game_id)
