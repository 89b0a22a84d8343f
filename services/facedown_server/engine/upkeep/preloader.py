"""Loading every game that this engine owns, without waiting for a request.

A game that nobody asks for still has timers, and its entry in the list of tables may lag behind its log.
"""

from collections.abc import Callable

import structlog

from facedown.protocol.errors import Refused
from facedown_server.bus.errors import NotOurs
from facedown_server.engine.live_games import LiveGames

log = structlog.get_logger()


class Preloader:
    def __init__(self, games: LiveGames, owns: Callable[[str], bool]) -> None:
        self._games = games
        self._owns = owns
        self._all_loaded = False

    def partitions_gained(self) -> None:
        self._all_loaded = False

    async def load_missing(self) -> None:
        """Does nothing once it has succeeded, until more partitions are gained."""
        if self._all_loaded:
            return
        self._all_loaded = True
        try:
            for game_id in filter(self._owns, await self._games.deps.journal.games()):
                try:
                    await self._games.find(game_id, even_finished=True)
                except Refused as refusal:
                    self._all_loaded &= refusal.code != "UNAVAILABLE"
                except NotOurs:
                    pass
                except Exception:
                    log.exception("cannot load a game", game=game_id)
        except Refused:
            self._all_loaded = False
