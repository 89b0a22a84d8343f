"""Moves finished games from the stream to the database. Any step can be repeated, by any replica."""

import asyncio

import nats.errors
import structlog
from prometheus_client import Counter, Gauge

from facedown.protocol import subjects
from facedown.protocol.errors import Refused
from facedown.protocol.options import is_unlisted
from facedown.protocol.views import Summary
from facedown_server.bus.connection import Bus
from facedown_server.bus.troubles import Trouble
from facedown_server.contracts import club_calls, notices
from facedown_server.contracts.game_list import Entry
from facedown_server.log.database import Database
from facedown_server.log.ratings.rater import Rater
from facedown_server.log.results import Results
from facedown_server.log.revived import RevivedGames
from facedown_server.stores.checkpoints import Checkpoints
from facedown_server.stores.damage import Damaged
from facedown_server.stores.documents import Documents
from facedown_server.stores.journal import Journal
from facedown_server.stores.log_reader import LogReader
from facedown_server.stores.records import is_final
from facedown_server.stores.renames import Rename, renamed, renamed_log
from facedown_server.stores.table_mirror import TableMirror
from facedown_server.stores.tables import Tables, is_over

log = structlog.get_logger()

ARCHIVED = Counter("facedown_archived_games", "Games moved to the database")
BACKLOG = Gauge("facedown_archive_backlog", "Finished games that are not in the database yet")


class Archiver:
    """With `has_webhook`, a game leaves NATS's list only once a lobby has taken its result for the club's chat room."""

    def __init__(
        self, bus: Bus, tables: Tables, database: Database, renames: Documents[Rename], *, has_webhook: bool
    ) -> None:
        self.rater = Rater(database)
        self._bus = bus
        self._renames = renames
        self._has_webhook = has_webhook
        self._journal = Journal(bus)
        self._checkpoints = Checkpoints(bus)
        self._results = Results(bus)
        self._tables = tables
        self._database = database
        self._announced: set[str] = set()
        self._told: set[str] = set()
        self._renamed: set[str] = set()
        self._failures: dict[str, str] = {}
        """By game id, why the database did not take a game although it was answering."""
        self.backlog = TableMirror(bus, tables, lambda entry: entry if is_over(entry) else None)
        """The games that are over, and still in the bucket."""
        self.revived = RevivedGames(bus, tables, database, self._results)

    async def start(self) -> None:
        for stream in (self._journal, self._checkpoints, self._results):
            await stream.create()
        self._bus.storage.writes_to(subjects.RESULTS_STREAM)

    async def sweep(self) -> None:
        over = await self.backlog.values()
        BACKLOG.set(len(over))
        ids = {entry["game"]["id"] for entry in over}
        self._announced &= ids
        self._told &= ids
        self._renamed &= ids
        self._journal.damaged.keep_only(ids)
        self._failures = {game_id: cause for game_id, cause in self._failures.items() if game_id in ids}
        # Results go out first, so that they do not wait for a database that is down.
        for entry in over:
            if not await self._announce(entry):
                # NATS's store may be full, and then only archiving makes room.
                break
        for entry in over:
            try:
                await self._archive(entry)
            except Damaged:
                continue
            except (Refused, nats.errors.Error):
                # One game that cannot be stored holds up no other, but a database that is down ends the sweep.
                await self._database.check()
                await asyncio.sleep(0.1)

    async def tell_chat_room(self) -> None:
        """This is no part of `sweep`, so that a lobby which does not answer holds up neither results nor archiving."""
        for entry in await self.backlog.values():
            if self._must_tell(entry):
                await club_calls.TELL_RESULT.call(self._bus, entry["game"])
                self._told.add(entry["game"]["id"])

    def _must_tell(self, entry: Entry) -> bool:
        game = entry["game"]
        return self._has_webhook and not (entry["removed"] or is_unlisted(game["options"]) or game["id"] in self._told)

    async def troubles(self) -> list[Trouble]:
        failures = (
            Trouble(kind="game", text=f"Game {game_id} cannot be archived, and waits in NATS: {cause}.")
            for game_id, cause in self._failures.items()
        )
        return [*self._journal.damaged.troubles(), *failures]

    async def _announce(self, entry: Entry) -> bool:
        """Publishes the game's result, once. Returns False if NATS did not take it."""
        game = entry["game"]
        if not entry["removed"] and game["id"] not in self._announced:
            try:
                if not is_unlisted(game["options"]):
                    await self._results.publish(renamed(game, await self._renames.all(), game["created_at"]))
            except (Refused, nats.errors.Error):
                return False
            self._announced.add(game["id"])
        return True

    async def _archive(self, entry: Entry) -> None:
        game_id = entry["game"]["id"]
        if last := await self._journal.last(game_id):
            if not is_final(last.record):
                return
            if not entry["removed"] and not await self._store(entry["game"]):
                return
            await self._checkpoints.purge(game_id)
            await self._journal.purge(game_id)
            if game_id in self._renamed:
                # A copy that was read from the stream has the old names.
                notices.WITHDRAWN.announce(self._bus, {"game": game_id})
        if entry["removed"] or (game_id in self._announced and not self._must_tell(entry)):
            await self._tables.delete(game_id)

    async def _store(self, game: Summary) -> bool:
        """Returns whether the database has the game now."""
        game_id = game["id"]
        try:
            records = await LogReader(self._journal, game_id).copy()
        except Damaged:
            # A NATS that was killed can bring back the end of a log that had been archived and purged.
            return bool(await self._database.summaries([game_id]))
        if not records:
            return False
        renames, opened_at = await self._renames.all(), game["created_at"]
        if (changed := renamed_log(records, renames, opened_at)) != records:
            self._renamed.add(game_id)
        try:
            is_new = await self._database.store(renamed(game, renames, opened_at), changed)
        except Refused as refusal:
            await self._database.check()
            self._note_failure(game_id, refusal)
            raise
        ARCHIVED.inc(is_new)
        if game.get("rated"):
            self.rater.note_new_game()
        if not is_new:
            await self.revived.overrule([game_id])
        return True

    def _note_failure(self, game_id: str, refusal: Refused) -> None:
        cause = str(refusal.__cause__).partition("\n")[0] or repr(refusal.__cause__)
        if game_id not in self._failures:
            log.error("a game cannot be archived", game=game_id, error=cause)
        self._failures[game_id] = cause
