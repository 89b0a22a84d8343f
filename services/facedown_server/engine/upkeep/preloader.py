"""Loading every game that this engine owns, without waiting for a request, unless it is a slow game that sleeps.

A game that nobody asks for still has timers, and its entry in the list of tables may lag behind its log.
"""

import time
from collections.abc import Callable
from math import inf

import nats.errors
import structlog

from facedown.protocol.errors import Refused
from facedown_server.bus.errors import NotOurs
from facedown_server.engine.live_games import LiveGames
from facedown_server.engine.upkeep.sleeper import HORIZON_SECONDS, Sleeper

log = structlog.get_logger()

_SECOND_LOOK_SECONDS = 10
"""A former owner may have had a write to a sleeping game on its way when this engine first looked."""


class Preloader:
    def __init__(self, games: LiveGames, sleeper: Sleeper, owns: Callable[[str], bool]) -> None:
        self._games = games
        self._sleeper = sleeper
        self._owns = owns
        self._has_gained = True
        self._next_look_at = inf

    def partitions_gained(self) -> None:
        self._has_gained = True

    async def load_missing(self) -> None:
        """Once this has succeeded it does nothing, until partitions are gained or the sleepers' alarms run short."""
        has_gained, self._has_gained = self._has_gained, False
        if not has_gained and time.monotonic() < self._next_look_at:
            return
        is_done = False
        try:
            is_done = all([await self._load(game_id, has_gained) for game_id in await self._set_alarms()])
        finally:
            if is_done:
                self._next_look_at = time.monotonic() + (_SECOND_LOOK_SECONDS if has_gained else HORIZON_SECONDS / 2)
            else:
                self._has_gained |= has_gained

    async def _set_alarms(self) -> list[str]:
        """Sets an alarm for each of this engine's games that sleeps, and returns the ids of the others."""
        deps, has_slow_games = self._games.deps, False
        lengths = await deps.journal.lengths()
        async for stored in deps.tables.entries():
            game = stored.entry["game"]
            if "move_seconds" in game:
                deps.uptime.is_needed = has_slow_games = True
            if (sleep := stored.sleep_at(lengths.get(game["id"]))) and self._owns(game["id"]):
                self._sleeper.set_alarm(game["id"], sleep["until"])
                del lengths[game["id"]]
        deps.uptime.is_needed = has_slow_games or bool(self._games.wanted_until)
        return list(filter(self._owns, lengths))

    async def _load(self, game_id: str, even_finished: bool) -> bool:
        """Returns False if it is worth trying again."""
        try:
            await self._games.find(game_id, even_finished=even_finished)
        except Refused as refusal:
            return refusal.code != "UNAVAILABLE"
        except nats.errors.Error:
            return False
        except NotOurs:
            pass
        except Exception:
            log.exception("cannot load a game", game=game_id)
        return True
