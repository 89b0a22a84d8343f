"""The games that this engine holds in memory."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress

import structlog
from pydantic_core import from_json

from facedown.kit import Game
from facedown.kit.core.history import History
from facedown.kit.play.match import Match
from facedown.protocol.errors import Refused, game_not_found
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import NotOurs
from facedown_server.bus.troubles import Trouble
from facedown_server.contracts import engine_calls, notices
from facedown_server.engine import orphans
from facedown_server.engine.live_game import CHECKPOINT_EVERY, LiveGame, Surroundings
from facedown_server.engine.presence import Presence
from facedown_server.engine.scheduler import Steward
from facedown_server.runtime.settings import Settings
from facedown_server.stores.checkpoints import STREAM as CHECKPOINT_STREAM
from facedown_server.stores.checkpoints import Checkpoints
from facedown_server.stores.damage import UNREADABLE
from facedown_server.stores.journal import STREAM as LOG_STREAM
from facedown_server.stores.journal import Journal, Last, is_final
from facedown_server.stores.tables import STREAM as TABLES_STREAM
from facedown_server.stores.tables import Tables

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

    async def start(self) -> None:
        bus = self._around.bus
        await self.journal.create()
        await self.checkpoints.create()
        await notices.WITHDRAWN.listen(bus, self._withdrawn)
        bus.storage.writes_to(LOG_STREAM, CHECKPOINT_STREAM, TABLES_STREAM)
        bus.checks.append(self._troubles)
        self.journal.set_aside.on_found.append(self._forget)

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
        history, ids_saved = await self._history(game_id, last)
        if not self._owns(game_id):
            raise NotOurs
        match, fault = orphans.resume(history, self.kinds)
        game = LiveGame(match, self._around, last.sequence, last.record)
        game.fault = fault
        game.checkpointed_ids = ids_saved
        return self._admit(game)

    async def _history(self, game_id: str, last: Last) -> tuple[History, int]:
        """With the number of command ids that its checkpoints hold."""
        saved = await self.checkpoints.load(game_id) if last.record["n"] + 1 >= CHECKPOINT_EVERY else None
        if saved and saved[1] <= last.sequence:
            history, after = saved
            ids_saved = len(history.command_ids)
            # If it does not fit the log, the checkpoint may be the one at fault.
            with suppress(*UNREADABLE):
                for stored in await self.journal.read(game_id, after, last.sequence):
                    history.add(from_json(stored.data))
                if history.length == last.record["n"] + 1:
                    return history, ids_saved
        records = await self.journal.read(game_id, 0, last.sequence)
        if not records:
            raise game_not_found()
        with self.journal.set_aside.if_unreadable(game_id):
            return History.of([from_json(stored.data) for stored in records]), 0

    async def _troubles(self) -> list[Trouble]:
        """A game stops counting as damaged once it loads, here or for its new owner, or has gone."""
        set_aside = self.journal.set_aside
        for game_id in list(set_aside.games):
            try:
                await self.find(game_id, even_finished=True)
            except Refused as refusal:
                if refusal.code != "GAME_NOT_FOUND":
                    continue
            except NotOurs:
                pass
            set_aside.games.discard(game_id)
        return set_aside.troubles()

    def _withdrawn(self, withdrawn: engine_calls.GameRequest) -> None:
        game_id = withdrawn["game"]
        self._forget(game_id)
        for (loading_id, _), task in self._loading.items():
            if loading_id == game_id:
                task.add_done_callback(lambda _: self._forget(game_id))

    def _forget(self, game_id: str) -> None:
        if game_id in self.stewards:
            self._release(self.stewards[game_id].game)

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
