"""The NATS subjects that outside services and operators may rely on."""

from typing import Literal

LOBBY = "facedown.lobby.*"


def lobby(change: Literal["created", "changed", "removed"]) -> str:
    return f"facedown.lobby.{change}"


def updates(game_id: str, viewer: str) -> str:
    """`viewer` is `public`, `observer` or `seat.<n>`."""
    return f"facedown.game.{game_id}.{viewer}"
