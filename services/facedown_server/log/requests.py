"""What the other services ask of the log service."""

from typing import cast

from facedown.kit.core import export
from facedown.kit.core.command_checks import check_command, is_repeat
from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.kit.core.talk_access import access_of, channels_outside_play
from facedown.protocol import messages
from facedown.protocol.chat import Access
from facedown.protocol.rules import Rules
from facedown.protocol.views import Snapshot
from facedown_server.bus.answers import Endpoint
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import engine_calls, log_calls
from facedown_server.log.database import Database
from facedown_server.log.exports import export_file
from facedown_server.log.record_cache import RecordCache
from facedown_server.log.tally import Tallies
from facedown_server.runtime.settings import Settings


class Requests:
    def __init__(self, cache: RecordCache, tallies: Tallies, database: Database, settings: Settings) -> None:
        self._cache = cache
        self._tallies = tallies
        self._database = database
        self._game_files = tuple(settings.game_files)

    def endpoints(self) -> list[Endpoint]:
        return [
            log_calls.UPDATES.handled_by(self.updates),
            log_calls.RECORD.handled_by(self.record),
            log_calls.RULES.handled_by(self.rules),
            log_calls.FILE.handled_by(self.file),
            log_calls.VIEW.handled_by(self.view),
            log_calls.COMMAND.handled_by(self.command),
            log_calls.ACCESS.handled_by(self.access),
            log_calls.GAMES.handled_by(self._database.games),
            log_calls.TALLY.handled_by(self._tallies.own),
            log_calls.TALLIES.handled_by(self._tallies.for_profile),
        ]

    async def updates(self, request: log_calls.UpdatesRequest) -> messages.History:
        cached = await self._cache.get(request["game"])
        history, user = cached.history, request["user"]
        viewer = export.chosen_viewer(history, request["view"]) if "view" in request else history.viewer_of(user)
        return cached.page(viewer, request["after"], user)

    async def record(self, request: engine_calls.GameRequest) -> messages.GameRecord:
        cached = await self._cache.get(request["game"])
        return export.whole_record(cached.records, cached.history)

    async def rules(self, request: engine_calls.GameRequest) -> Rules:
        return await self._cache.rules(request["game"])

    async def file(self, request: log_calls.FileRequest) -> log_calls.File:
        return await export_file(self._cache, self._game_files, request)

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

    async def access(self, request: engine_calls.ViewRequest) -> Access:
        history = await self._finished(request["game"])
        return access_of(history, request["user"], channels_outside_play(history))

    async def _finished(self, game_id: str) -> History:
        history = (await self._cache.get(game_id)).history
        if history.state.status != "finished":
            raise unavailable()
        return history
