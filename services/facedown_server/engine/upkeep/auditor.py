"""Checking the games in memory against their logs, in case another engine has written to one."""

from contextlib import suppress

from facedown.protocol.errors import Refused
from facedown_server.bus.errors import NotOurs
from facedown_server.engine.live_games import LiveGames

_BATCH = 20


class Auditor:
    def __init__(self, games: LiveGames) -> None:
        self._games = games
        self._queue: list[str] = []

    async def audit_next_batch(self) -> None:
        """Repeated calls go round all the games."""
        self._queue = self._queue or self._games.ids()
        batch, self._queue = self._queue[-_BATCH:], self._queue[:-_BATCH]
        await self.audit(batch)

    async def audit(self, ids: list[str]) -> None:
        for game_id in ids:
            if game := self._games.get(game_id):
                with suppress(Refused, NotOurs):
                    await game.audit()
