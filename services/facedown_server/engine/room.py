"""The games that this engine holds in memory."""

import asyncio
from collections.abc import Callable, Mapping

import structlog
from pydantic_core import from_json

from facedown.kit import Game
from facedown.kit.history import History
from facedown.kit.match import Match
from facedown.kit.record import Record
from facedown.protocol.errors import game_not_found
from facedown_server.bus.checkpoints import Checkpoints
from facedown_server.bus.connection import Bus, NotOurs
from facedown_server.bus.journal import Journal, is_final
from facedown_server.bus.settings import Settings
from facedown_server.bus.tables import Tables
from facedown_server.engine import orphans
from facedown_server.engine.live import CHECKPOINT_EVERY, LiveGame, Surroundings
from facedown_server.engine.presence import Presence
from facedown_server.engine.steward import Steward

log = structlog.get_logger()


class Room:
    def __init__(
        self, bus: Bus, settings: Settings, tables: Tables, kinds: Mapping[str, Game], owns: Callable[[str], bool]
    ) -> None:
        self.kinds = kinds
        self.presence = Presence()
        self.journal = Journal(bus)
        self.checkpoints = Checkpoints(bus)
        self.stewards: dict[str, Steward] = {}
        self._owns = owns
        self._around = Surroundings(bus, self.journal, self.checkpoints, tables, self.presence, settings, self._changed)
        self._loading: dict[tuple[str, bool], asyncio.Task[Steward]] = {}

    async def find(self, game_id: str, *, even_finished: bool = False) -> Steward:
        """A finished game is not found: it is the log service's from then on."""
        if game_id in self.stewards:
            return self.stewards[game_id]
        load = game_id, even_finished
        if load not in self._loading:
            task = self._loading[load] = self._around.bus.spawn(self._load(*load))
            task.add_done_callback(lambda _: self._loading.pop(load))
        return await asyncio.shield(self._loading[load])

    def new_game(self, match: Match) -> LiveGame:
        """It joins the room once its first record is stored."""
        return LiveGame(match, self._around)

    def release_unowned(self) -> None:
        for game_id in [game_id for game_id in self.stewards if not self._owns(game_id)]:
            self._release(self.stewards[game_id].game)

    def review_all(self) -> None:
        for steward in self.stewards.values():
            steward.review()

    async def _load(self, game_id: str, even_finished: bool) -> Steward:
        last = await self.journal.last(game_id)
        if last is None or (is_final(last.record) and not even_finished):
            raise game_not_found()
        saved = await self.checkpoints.load(game_id) if last.record["n"] + 1 >= CHECKPOINT_EVERY else None
        history, after = saved if saved and saved[1] <= last.sequence else (None, 0)
        ids_saved = len(history.command_ids) if history else 0
        for stored in await self.journal.read(game_id, after, last.sequence) if after < last.sequence else ():
            record: Record = from_json(stored.data)
            if history is None and "opening" not in record:
                break
            history = history or History(record["opening"])
            history.add(record)
        if history is None or history.length != last.record["n"] + 1:
            raise game_not_found()
        if not self._owns(game_id):
            raise NotOurs
        match, fault = orphans.resume(history, self.kinds)
        game = LiveGame(match, self._around, last.sequence, last.record)
        game.fault = fault
        game.checkpointed_ids = ids_saved
        return self._admit(game)

    def _admit(self, game: LiveGame) -> Steward:
        if game.id not in self.stewards:
            self.stewards[game.id] = Steward(game, self._around.bus, self.presence, self._around.settings)
        self.stewards[game.id].review()
        return self.stewards[game.id]

    def _release(self, game: LiveGame) -> None:
        game.released = True
        self._drop(game)

    def _drop(self, game: LiveGame) -> None:
        if game.id in self.stewards and self.stewards[game.id].game is game:
            self.stewards.pop(game.id).stop()

    def _changed(self, game: LiveGame) -> None:
        if game.released or not self._owns(game.id):
            self._release(game)
        elif game.is_over and not game.needs_repair:
            self._drop(game)
        elif game.history.length:
            self._admit(game)
