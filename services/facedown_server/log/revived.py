"""Removes the logs and entries of archived games that NATS has brought back.

A power cut can take NATS back to before a game's end, while the database, which syncs each commit, keeps the whole
game. The archive's outcome stands: it is the one that the players were shown.
"""

import structlog
from pydantic_core import to_json

from facedown.protocol.options import is_unlisted
from facedown_server.bus.connection import Bus
from facedown_server.log.database import Database
from facedown_server.log.results import Results
from facedown_server.stores.damage import Damaged
from facedown_server.stores.journal import Journal
from facedown_server.stores.records import parse
from facedown_server.stores.renames import nameless
from facedown_server.stores.tables import Tables, is_over
from facedown_server.stores.withdrawal import withdraw

log = structlog.get_logger()


class RevivedGames:
    def __init__(self, bus: Bus, tables: Tables, database: Database, results: Results) -> None:
        self._bus = bus
        self._journal = Journal(bus)
        self._tables = tables
        self._database = database
        self._results = results
        self._is_due = True
        bus.on_reconnect.append(self._mark_due)

    async def drop_if_due(self) -> None:
        """A check is due at the start and after each loss of NATS, until NATS and the database have both answered."""
        if self._is_due:
            await self.drop()

    async def drop(self) -> None:
        self._is_due = False
        try:
            await self._drop_entries()
            await self.overrule(await self._journal.games())
        except BaseException:
            self._mark_due()
            raise

    async def overrule(self, ids: list[str]) -> None:
        """Withdraws from NATS each of these games that has a different end in the archive."""
        for game in await self._database.summaries(ids):
            if await self._differs_from_archive(game["id"]):
                log.warning("NATS lost the end of an archived game; the archive's outcome stands", game=game["id"])
                if not is_unlisted(game["options"]):
                    await self._results.publish(game)
                await withdraw(self._bus, self._tables, game["id"], archived=game)

    def _mark_due(self) -> None:
        self._is_due = True

    async def _drop_entries(self) -> None:
        """Even a NATS that was only killed can bring back an entry, as it was while the game was still played."""
        # An entry is written after its game's first record, so one without records is not merely early.
        for game_id in set(await self._tables.ids()).difference(await self._journal.games()):
            if not await self._is_unfinished(game_id) or await self._journal.last(game_id):
                continue
            # The game may have ended, and been archived, since the first look.
            if await self._is_unfinished(game_id):
                await self._tables.delete(game_id)

    async def _is_unfinished(self, game_id: str) -> bool:
        listed = await self._tables.get(game_id)
        return listed is not None and not is_over(listed.entry)

    async def _differs_from_archive(self, game_id: str) -> bool:
        """A log that ends as the archive's does is left alone, because the archiver is about to remove it."""
        try:
            last = await self._journal.last(game_id)
        except Damaged:
            return True
        if last is None:
            return False
        archived = (await self._database.records(game_id))[-1]
        # The archive's copy may have other names.
        return nameless(to_json(last.record)) != nameless(to_json(parse(archived)))
