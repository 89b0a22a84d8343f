"""The games that this engine holds in memory."""

import asyncio
from collections.abc import Mapping

import structlog
from pydantic_core import from_json

from facedown.kit import Game
from facedown.kit.history import History
from facedown.kit.match import Match
from facedown.kit.record import Record
from facedown.protocol.errors import Refused, game_not_found
from facedown_server.bus.connection import Bus
from facedown_server.bus.journal import Journal, is_final
from facedown_server.bus.settings import Settings
from facedown_server.bus.tables import Tables
from facedown_server.engine.live import LiveGame, Surroundings
from facedown_server.engine.presence import Presence
from facedown_server.engine.steward import Steward

log = structlog.get_logger()


class Room:
    def __init__(self, bus: Bus, settings: Settings, tables: Tables, kinds: Mapping[str, Game]) -> None:
        self.kinds = kinds
        self.presence = Presence()
        self.journal = Journal(bus)
        self.stewards: dict[str, Steward] = {}
        self._around = Surroundings(bus, self.journal, tables, settings, self._changed)
        self._loading: dict[str, asyncio.Task[Steward]] = {}

    async def find(self, game_id: str, *, even_finished: bool = False) -> Steward:
        """A finished game is not found: it is the log service's from then on."""
        if game_id in self.stewards:
            return self.stewards[game_id]
        if game_id not in self._loading:
            task = self._loading[game_id] = self._around.bus.spawn(self._load(game_id, even_finished))
            task.add_done_callback(lambda _: self._loading.pop(game_id))
        return await asyncio.shield(self._loading[game_id])

    def new_game(self, match: Match) -> LiveGame:
        """It joins the room once its first record is stored."""
        return LiveGame(match, self._around)

    def review_all(self) -> None:
        for steward in self.stewards.values():
            steward.review()

    async def _load(self, game_id: str, even_finished: bool) -> Steward:
        last = await self.journal.last(game_id)
        if last is None or (is_final(last.record) and not even_finished):
            raise game_not_found()
        records: list[Record] = [from_json(each.data) for each in await self.journal.read(game_id, 0, last.sequence)]
        if not records or records[0]["n"] != 0:
            raise game_not_found()
        kind = records[0]["opening"]["kind"]
        if kind not in self.kinds:
            raise Refused(f"This game needs “{kind}”, which is not installed on the server now.", "UNAVAILABLE")
        match = Match(self.kinds[kind], History.of(records))
        return self._admit(LiveGame(match, self._around, last.sequence, records[-1]))

    def _admit(self, game: LiveGame) -> Steward:
        if game.id not in self.stewards:
            self.stewards[game.id] = Steward(game, self._around.bus, self.presence, self._around.settings)
        self.stewards[game.id].review()
        return self.stewards[game.id]

    def _changed(self, game: LiveGame) -> None:
        if game.is_gone or (game.is_over and not game.needs_repair):
            if steward := self.stewards.pop(game.id, None):
                steward.stop()
        elif game.history.length:
            self._admit(game)
