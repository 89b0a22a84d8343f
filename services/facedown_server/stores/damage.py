"""Games whose logs hold something that no engine wrote, or lack something that one did."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import structlog

from facedown.protocol.errors import Refused
from facedown_server.bus.troubles import Trouble

log = structlog.get_logger()

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
"""What parsing or folding raises on data that is not ours."""


class Damaged(Refused):
    def __init__(self) -> None:
        # Not UNAVAILABLE, which clients retry without a word.
        super().__init__("This game's stored moves are damaged. Whoever runs the server can remove it.", "NOT_FOUND")


class SetAside:
    """The damaged games that one service has met. `on_found` is told the id each time, and the first time is logged."""

    def __init__(self) -> None:
        self.games: set[str] = set()
        self.on_found: list[Callable[[str], None]] = []

    @contextmanager
    def if_unreadable(self, game_id: str) -> Iterator[None]:
        """Around code that parses or folds the game's records. Raises `Damaged` if that code cannot."""
        try:
            yield
        except UNREADABLE as error:
            if game_id not in self.games:
                self.games.add(game_id)
                # Only the type: the message may quote a record, and records hold secrets.
                log.error("a game is damaged and has been set aside", game=game_id, error=type(error).__name__)
            for callback in self.on_found:
                callback(game_id)
            raise Damaged from error

    def troubles(self) -> list[Trouble]:
        return [
            Trouble(kind="game", text=f"Game {game} is damaged and set aside. `facedown end {game}` removes it.")
            for game in sorted(self.games)
        ]
