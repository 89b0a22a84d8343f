"""Games whose logs hold something that no engine wrote, or lack something that one did."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import structlog

from facedown.protocol.errors import Refused
from facedown_server.bus.troubles import Trouble

log = structlog.get_logger()

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
"""The errors that parsing or folding raises on data that Facedown did not write."""


class Damaged(Refused):
    def __init__(self) -> None:
        # The code is not UNAVAILABLE, because clients retry that without telling the player.
        super().__init__("This game's stored moves are damaged. Whoever runs the server can remove it.", "NOT_FOUND")


class DamagedGames:
    """The damaged games that one service has met. Each is logged once, and `on_found` gets its id every time."""

    def __init__(self, on_found: Callable[[str], None] | None = None) -> None:
        self._ids: set[str] = set()
        self._on_found = on_found

    @contextmanager
    def if_unreadable(self, game_id: str) -> Iterator[None]:
        """Wraps code that parses or folds a game's records. If that fails, notes the game and raises `Damaged`."""
        try:
            yield
        except UNREADABLE as error:
            if game_id not in self._ids:
                self._ids.add(game_id)
                # Only the error's type is logged: its message may quote a record, and records hold secrets.
                log.error("a game is damaged and has been set aside", game=game_id, error=type(error).__name__)
            if self._on_found:
                self._on_found(game_id)
            raise Damaged from error

    def ids(self) -> list[str]:
        return sorted(self._ids)

    def forget(self, game_id: str) -> None:
        self._ids.discard(game_id)

    def keep_only(self, ids: set[str]) -> None:
        self._ids &= ids

    def troubles(self) -> list[Trouble]:
        return [
            Trouble(kind="game", text=f"Game {game} is damaged and set aside. `facedown end {game}` removes it.")
            for game in self.ids()
        ]
