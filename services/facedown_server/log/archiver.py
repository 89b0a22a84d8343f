"""Moves finished games from the stream to the database. Any step can be repeated, by any replica."""

import asyncio

import nats.errors
from prometheus_client import Counter, Gauge

from facedown.protocol.errors import Refused
from facedown.protocol.options import is_unlisted
from facedown_server.bus.checkpoints import Checkpoints
from facedown_server.bus.connection import Bus
from facedown_server.bus.journal import Journal, is_final
from facedown_server.bus.tables import Entry, Tables
from facedown_server.log.database import Database
from facedown_server.log.results import Results

ARCHIVED = Counter("facedown_archived_games", "Games moved to the database")
BACKLOG = Gauge("facedown_archive_backlog", "Finished games that are not in the database yet")


class Archiver:
    def __init__(self, bus: Bus, tables: Tables, database: Database) -> None:
        self._journal = Journal(bus)
        self._checkpoints = Checkpoints(bus)
        self._results = Results(bus)
        self._tables = tables
        self._database = database
        self._announced: set[str] = set()

    async def start(self) -> None:
        for stream in (self._journal, self._checkpoints, self._results):
            await stream.create()

    async def sweep(self) -> None:
        over = [each for each in await self._tables.entries() if _is_over(each)]
        BACKLOG.set(len(over))
        self._announced &= {entry["game"]["id"] for entry in over}
        # Results go out first, so that they do not wait for a database that is down.
        for entry in over:
            await self._announce(entry)
        for entry in over:
            try:
                await self._archive(entry)
            except (Refused, nats.errors.Error):
                # One game that cannot be stored holds up no other, but a database that is down ends the sweep.
                await self._database.check()
                await asyncio.sleep(0.1)

    async def drop_revived(self) -> None:
        """A NATS that was killed can bring back an archived game's entry, as it was while the game was still played."""
        entries = await self._tables.entries()
        unfinished = {each["game"]["id"] for each in entries if not _is_over(each)}
        # An entry is written after its game's first record, so one without records is not merely early.
        for game_id in unfinished - set(await self._journal.games()):
            if await self._journal.last(game_id) is None:
                listed = await self._tables.get(game_id)
                if listed and not _is_over(listed.entry):
                    await self._tables.delete(game_id)

    async def _announce(self, entry: Entry) -> None:
        game = entry["game"]
        if not entry["removed"] and game["id"] not in self._announced:
            try:
                if not is_unlisted(game["options"]):
                    await self._results.publish(game)
            except nats.errors.Error:
                # With the store full, it is the archiving that makes room.
                return
            self._announced.add(game["id"])

    async def _archive(self, entry: Entry) -> None:
        game_id = entry["game"]["id"]
        if last := await self._journal.last(game_id):
            if not is_final(last.record):
                return
            if not entry["removed"]:
                stored = await self._journal.read(game_id, 0, last.sequence)
                if len(stored) == last.record["n"] + 1:
                    ARCHIVED.inc(await self._database.store(entry["game"], [each.data for each in stored]))
                elif not await self._database.records(game_id):
                    return
            await self._checkpoints.purge(game_id)
            await self._journal.purge(game_id)
        if entry["removed"] or game_id in self._announced:
            await self._tables.delete(game_id)


def _is_over(entry: Entry) -> bool:
    return bool(entry["removed"] or entry["game"]["result"])
