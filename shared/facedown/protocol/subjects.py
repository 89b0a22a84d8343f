"""The NATS subjects that outside services and operators may rely on."""

from typing import Literal

LOBBY = "facedown.lobby.*"
RESULTS_STREAM = "FACEDOWN_RESULTS"

Change = Literal["created", "changed", "removed"]


def lobby(change: Change) -> str:
    return f"facedown.lobby.{change}"


def updates(game_id: str, viewer: str) -> str:
    """`viewer` is `public`, `observer` or `seat.<n>`."""
    return f"facedown.game.{game_id}.{viewer}"


def results(kind: str) -> str:
    return f"facedown.results.{kind}"
