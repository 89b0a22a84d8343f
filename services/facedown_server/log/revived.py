"""Puts right what NATS brings back of archived games.

A power cut can take NATS back to before a game's end, while the database, which syncs each commit, keeps the whole
game. The archive's outcome stands: it is the one that the players were shown.
"""

import structlog
from pydantic_core import from_json

from facedown.protocol.options import is_unlisted
from facedown_server.bus.connection import Bus
from facedown_server.log.database import Database
from facedown_server.log.results import Results
from facedown_server.stores.damage import Damaged
from facedown_server.stores.journal import Journal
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
        self._in_doubt = True
        bus.on_reconnect.append(self._doubt)

    async def drop_if_in_doubt(self) -> None:
        """At the start and after each loss of NATS, until both stores have answered."""
        if self._in_doubt:
            await self.drop()

    async def drop(self) -> None:
        self._in_doubt = False
        try:
            await self._drop_entries()
            await self.overrule(await self._journal.games())
        except BaseException:
            self._doubt()
            raise

    async def overrule(self, ids: list[str]) -> None:
        """Withdraws from NATS those of the games that ended otherwise in the archive."""
        for game in await self._database.summaries(ids):
            if await self._has_other_log(game["id"]):
                log.warning("NATS lost the end of an archived game; the archive's outcome stands", game=game["id"])
                if not is_unlisted(game["options"]):
                    await self._results.publish(game)
                await withdraw(self._bus, self._tables, game["id"], archived=game)

    def _doubt(self) -> None:
        self._in_doubt = True

    async def _drop_entries(self) -> None:
        """Even a NATS that was only killed can bring back an entry, as it was while the game was still played."""
        unfinished = {each["game"]["id"] for each in await self._tables.entries() if not is_over(each)}
        # An entry is written after its game's first record, so one without records is not merely early.
        for game_id in unfinished - set(await self._journal.games()):
            if await self._journal.last(game_id) is None:
                listed = await self._tables.get(game_id)
                if listed and not is_over(listed.entry):
                    await self._tables.delete(game_id)

    async def _has_other_log(self, game_id: str) -> bool:
        """A log that ends as the archive's does is on its way out of NATS already."""
        try:
            last = await self._journal.last(game_id)
        except Damaged:
            return True
        return last is not None and last.record != from_json((await self._database.records(game_id))[-1])
