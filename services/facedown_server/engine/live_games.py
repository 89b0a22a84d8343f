"""The games that this engine holds in memory: loading each on demand, and letting go of it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from functools import partial
from math import inf

from facedown.games.catalog import Catalog
from facedown.kit.play.match import Match
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import NotOurs
from facedown_server.bus.troubles import Trouble
from facedown_server.contracts import engine_calls, notices
from facedown_server.engine.game import missing_rules
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.live_game import LiveGame
from facedown_server.engine.game.loading import load
from facedown_server.engine.scheduler import Scheduler
from facedown_server.engine.timing.presence import Presence
from facedown_server.engine.timing.uptime import Uptime
from facedown_server.runtime.settings import Settings
from facedown_server.stores import uptime
from facedown_server.stores.checkpoints import STREAM as CHECKPOINT_STREAM
from facedown_server.stores.checkpoints import Checkpoints
from facedown_server.stores.journal import STREAM as LOG_STREAM
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import STREAM as TABLES_STREAM
from facedown_server.stores.tables import Tables

_LINGER_SECONDS = 1.0


class LiveGames:
    """Each game that is held has a `Scheduler`. `owns` tells by a game's id whether this engine answers for it."""

    def __init__(
        self, bus: Bus, settings: Settings, tables: Tables, catalog: Catalog, owns: Callable[[str], bool]
    ) -> None:
        self.catalog = catalog
        journal = Journal(bus, on_damage=self.release)
        presence = Presence()
        self.deps = Dependencies(bus, journal, Checkpoints(bus), tables, presence, Uptime(bus, presence), settings)
        self.wanted_until: dict[str, float] = {}
        """For each slow game in memory, the monotonic time before which it is not put to sleep."""
        self._owns = owns
        self._schedulers: dict[str, Scheduler] = {}
        self._loading: dict[tuple[str, bool], asyncio.Task[LiveGame]] = {}
        self._sharings = 0
        """How often the partitions have been shared out."""

    async def start(self) -> None:
        bus = self.deps.bus
        await self.deps.journal.create()
        await self.deps.checkpoints.create()
        self.deps.uptime.catch_up(await uptime.read(bus))
        await notices.WITHDRAWN.listen(bus, self._on_withdrawn)
        bus.storage.writes_to(LOG_STREAM, CHECKPOINT_STREAM, TABLES_STREAM)
        bus.checks.append(self._troubles)

    def __iter__(self) -> Iterator[LiveGame]:
        return (scheduler.game for scheduler in self._schedulers.values())

    def ids(self) -> list[str]:
        return list(self._schedulers)

    def get(self, game_id: str) -> LiveGame | None:
        """Returns the game only if it is in memory already."""
        scheduler = self._schedulers.get(game_id)
        return scheduler.game if scheduler else None

    async def find(self, game_id: str, *, even_finished: bool = False) -> LiveGame:
        """Loads the game if need be. A finished game is not found, because the log service answers for it."""
        if game_id in self._schedulers:
            self.keep_awake(game_id, _LINGER_SECONDS)
            return self._schedulers[game_id].game
        key = game_id, even_finished
        if key not in self._loading:
            task = self._loading[key] = self.deps.bus.spawn(self._load(game_id, even_finished))
            task.add_done_callback(lambda _: self._loading.pop(key))
        return await asyncio.shield(self._loading[key])

    def keep_awake(self, game_id: str, seconds: float) -> None:
        if game_id in self.wanted_until:
            self.wanted_until[game_id] = max(self.wanted_until[game_id], time.monotonic() + seconds)

    def is_idle(self, game_id: str) -> bool:
        """Whether a slow game is in memory with nothing to do, and nobody has asked for it lately."""
        return self.wanted_until.get(game_id, inf) <= time.monotonic() and self._schedulers[game_id].is_idle

    def new_game(self, match: Match) -> LiveGame:
        """The game is held only once its first record is stored."""
        return LiveGame(match, self.deps, partial(self._on_change, self._sharings))

    def review(self, game_id: str) -> None:
        if scheduler := self._schedulers.get(game_id):
            scheduler.review()

    def review_all(self) -> None:
        for scheduler in self._schedulers.values():
            scheduler.review()

    def release(self, game_id: str) -> None:
        """Lets go of a game if it is held. A command that still waits for its lock will not be written."""
        if game := self.get(game_id):
            game.log_copy.release()
            self._drop(game)

    def partitions_changed(self, is_gained: Callable[[str], bool]) -> None:
        """Lets go of the games that this engine has lost, and distrusts what it knew of any that have come back."""
        self._sharings += 1
        for game_id in self.ids():
            if not self._owns(game_id):
                self.release(game_id)
        # A roll call only adds sockets, so reports that may be out of date must be forgotten first.
        self.deps.presence.keep_only(lambda game_id: self._owns(game_id) and not is_gained(game_id))
        for game in self:
            if is_gained(game.id):
                game.log_copy.mark_stale()
                game.after_outage()

    async def _load(self, game_id: str, even_finished: bool) -> LiveGame:
        sharings = self._sharings
        loaded = await load(self.deps, game_id, even_finished=even_finished)
        if not self._owns(game_id):
            raise NotOurs
        match, unplayable_reason = missing_rules.match_for(loaded.history, self.catalog)
        game = LiveGame(match, self.deps, partial(self._on_change, sharings), loaded, unplayable_reason)
        return self._hold(game, sharings)

    async def _troubles(self) -> list[Trouble]:
        """A game stops counting as damaged once it loads, here or for its new owner, or has gone."""
        damaged = self.deps.journal.damaged
        for game_id in damaged.ids():
            try:
                await self.find(game_id, even_finished=True)
            except Refused as refusal:
                if refusal.code != "GAME_NOT_FOUND":
                    continue
            except NotOurs:
                pass
            damaged.forget(game_id)
        return damaged.troubles()

    def _on_withdrawn(self, withdrawn: engine_calls.GameRequest) -> None:
        game_id = withdrawn["game"]
        self.release(game_id)
        for (loading_id, _), task in self._loading.items():
            if loading_id == game_id:
                task.add_done_callback(lambda _: self.release(game_id))

    def _on_change(self, sharings: int, game: LiveGame) -> None:
        if game.log_copy.is_released or not self._owns(game.id):
            game.log_copy.release()
            self._drop(game)
        elif game.log_copy.is_over and not game.needs_repair:
            self._drop(game)
        elif game.history.length:
            self._hold(game, sharings)

    def _hold(self, game: LiveGame, sharings: int) -> LiveGame:
        """Returns the game that is held under this id, which is another if two were loaded or opened at once.

        `sharings` is the count from when the opening or loading began. Another engine may have had the game since.
        """
        if game.id not in self._schedulers:
            if sharings != self._sharings:
                game.log_copy.mark_stale()
            self._schedulers[game.id] = Scheduler(game, self.deps)
            if game.history.is_slow:
                self.wanted_until[game.id] = time.monotonic() + _LINGER_SECONDS
        scheduler = self._schedulers[game.id]
        scheduler.review()
        return scheduler.game

    def _drop(self, game: LiveGame) -> None:
        if self.get(game.id) is game:
            self._schedulers.pop(game.id).stop()
            self.wanted_until.pop(game.id, None)
