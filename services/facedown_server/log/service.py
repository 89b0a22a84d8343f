"""Wires the log service to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import cast

import nats.errors

from facedown.kit.core import export
from facedown.kit.core.command_checks import check_command, is_repeat
from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.protocol import messages
from facedown.protocol.errors import Refused
from facedown.protocol.rules import Rules
from facedown.protocol.views import Snapshot
from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import engine_calls, log_calls, notices
from facedown_server.log.archiver import Archiver
from facedown_server.log.database import Database, database_url
from facedown_server.log.exports import export_file
from facedown_server.log.record_cache import Shelf
from facedown_server.log.tally import tally
from facedown_server.runtime.settings import Settings
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import Tables


class Requests:
    def __init__(self, shelf: Shelf, settings: Settings) -> None:
        self._shelf = shelf
        self._game_files = tuple(settings.game_files)

    async def updates(self, request: log_calls.UpdatesRequest) -> messages.History:
        volume = await self._shelf.get(request["game"])
        history, user = volume.history, request["user"]
        viewer = export.chosen_viewer(history, request["view"]) if "view" in request else history.viewer_of(user)
        return volume.page(viewer, request["after"], user)

    async def record(self, request: engine_calls.GameRequest) -> messages.GameRecord:
        volume = await self._shelf.get(request["game"])
        return export.whole_record(volume.records, volume.history)

    async def rules(self, request: engine_calls.GameRequest) -> Rules:
        return await self._shelf.rules(request["game"])

    async def file(self, request: log_calls.FileRequest) -> log_calls.File:
        return await export_file(self._shelf, self._game_files, request)

    async def view(self, request: engine_calls.ViewRequest) -> Snapshot:
        history = await self._finished(request["game"])
        return history.snapshot(history.viewer_of(request["user"]))

    async def command(self, request: engine_calls.CommandRequest) -> Snapshot | engine_calls.Receipt:
        """A command to a finished game succeeds only if it is a repeat."""
        history, command = await self._finished(request["game"]), cast(Command, request["command"])
        if not is_repeat(history, command):
            check_command(history, command)
        snapshot = history.snapshot(history.viewer_of(request["command"]["user"]["id"]))
        return {"version": snapshot["version"]} if request["brief"] else snapshot

    async def _finished(self, game_id: str) -> History:
        history = (await self._shelf.get(game_id)).history
        if history.state.status != "finished":
            raise unavailable()
        return history


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[list[Endpoint]]:
    journal, database = Journal(bus), Database(database_url(settings))
    tables = await Tables.open(bus)
    archiver = Archiver(bus, tables, database)
    await archiver.start()
    shelf = Shelf(journal, database)
    requests = Requests(shelf, settings)
    await notices.WITHDRAWN.listen(bus, lambda withdrawn: shelf.forget(withdrawn["game"]))
    bus.checks.append(archiver.troubles)
    try:
        # The database may be down, and games are played all the same.
        with suppress(Refused, nats.errors.Error):
            await database.require_unicode()
            await archiver.revived.drop()
        bus.spawn(database.check())
        bus.every(0.5, archiver.sweep)
        bus.every(0.5, archiver.revived.drop_if_in_doubt)
        bus.every(60, archiver.revived.drop)
        yield [
            log_calls.UPDATES.handled_by(requests.updates),
            log_calls.RECORD.handled_by(requests.record),
            log_calls.RULES.handled_by(requests.rules),
            log_calls.FILE.handled_by(requests.file),
            log_calls.VIEW.handled_by(requests.view),
            log_calls.COMMAND.handled_by(requests.command),
            log_calls.GAMES.handled_by(database.games),
            log_calls.TALLY.handled_by(partial(tally, tables, database)),
        ]
    finally:
        await database.engine.dispose()
