"""Putting idle slow games out of memory, and loading each again when a deadline or a reminder is due."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from math import inf

import nats.errors

from facedown.protocol.errors import Refused
from facedown_server.bus.errors import NotOurs
from facedown_server.engine.game.live_game import LiveGame
from facedown_server.engine.live_games import LiveGames

HORIZON_SECONDS = 600
"""Only alarms this near are kept in memory. The preloader finds the others in the `tables` bucket in good time."""

_SHORTEST_SLEEP = 2.0
_AT_ONCE = 50


class Sleeper:
    def __init__(self, games: LiveGames, owns: Callable[[str], bool]) -> None:
        self._games = games
        self._owns = owns
        self._uptime = games.deps.uptime
        self._alarms: dict[str, float] = {}
        """By game, the uptime at which to load it. An alarm that is early, or no longer needed, does no harm."""

    def set_alarm(self, game_id: str, at: float) -> None:
        if at < min(self._uptime.now() + HORIZON_SECONDS, self._alarms.get(game_id, inf)):
            self._alarms[game_id] = at

    async def wake_due(self) -> None:
        now = self._uptime.now()
        due = sorted((at, game_id) for game_id, at in self._alarms.items() if at <= now)
        for start in range(0, len(due), _AT_ONCE):
            await asyncio.gather(*(self._wake(game_id) for _, game_id in due[start : start + _AT_ONCE]))

    async def tend_those_awake(self) -> None:
        """Sends the reminders of the slow games in memory, and puts the idle ones to sleep."""
        ids = list(self._games.wanted_until)
        for start in range(0, len(ids), _AT_ONCE):
            await asyncio.gather(*map(self._tend, ids[start : start + _AT_ONCE]))

    async def _wake(self, game_id: str) -> None:
        at = self._alarms.pop(game_id)
        try:
            if self._owns(game_id):
                await self._games.find(game_id)
        except (Refused, NotOurs, nats.errors.Error) as error:
            if not isinstance(error, Refused) or error.code == "UNAVAILABLE":
                self.set_alarm(game_id, at)

    async def _tend(self, game_id: str) -> None:
        if (game := self._games.get(game_id)) is None:
            return
        # The game's own alarm goes by elapsed time, and the uptime clock may have stood still or caught up since.
        self._games.review(game_id)
        if game.is_settled and not game.unplayable_reason:
            game.reminders.send_due()
        # Waking a game in a phase of fixed length could set off a public record, and so betray a secret action.
        if not game.is_settled or game.is_in_fixed_time or game.countdowns.owe_time(game.state):
            return
        with suppress(Refused, nats.errors.Error):
            if self._games.is_idle(game_id) and not game.unplayable_reason:
                await self._put_to_sleep(game)
            elif game.unplayable_reason or game.reminders.sent():
                # The game stays in memory, but its next engine must know this of it, and load it at once.
                await game.note_sleep(0)

    async def _put_to_sleep(self, game: LiveGame) -> None:
        until, length = min((game.reminders.next_at(), *game.countdowns.due.values())), game.history.length
        if until > self._uptime.now() + _SHORTEST_SLEEP:
            await game.note_sleep(until)
            if self._games.is_idle(game.id) and game.history.length == length:
                self._games.release(game.id)
                self.set_alarm(game.id, until)
