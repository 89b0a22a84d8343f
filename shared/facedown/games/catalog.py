"""Finding the installed games."""

import logging
from importlib.metadata import entry_points

from facedown.kit import Game

log = logging.getLogger("facedown")


def installed_games() -> dict[str, Game]:
    """One that fails to load is named in the log, and the others still run."""
    games = {}
    for entry in entry_points(group="facedown.games"):
        try:
            game = entry.load()
            games[game.kind] = game
        except Exception as error:
            log.error("The game %s (%s) failed to load: %r", entry.name, entry.value, error)
    return games
