"""Finding the installed games."""

from importlib.metadata import entry_points

from facedown.kit import Game


def installed_games() -> dict[str, Game]:
    games = [entry.load() for entry in entry_points(group="facedown.games")]
    return {game.kind: game for game in games}
