"""What the services tell one another without waiting for an answer."""

from typing import NotRequired

from typing_extensions import TypedDict

from facedown.protocol.chat import ChatMessage, Readers
from facedown.protocol.messages import Rematch
from facedown_server.bus.calls import Notice
from facedown_server.contracts.engine_calls import GameRequest
from facedown_server.contracts.lobby_calls import Login

EDGE_HEARTBEAT_SECONDS = 0.5
"""The engine takes a heartbeat that comes later than this for a stall, and gives the players that time back."""


class EngineHeartbeat(TypedDict):
    engine: str
    leaving: NotRequired[bool]


class EdgeHeartbeat(TypedDict):
    edge: str | None
    """None in the heartbeat of a lobby, without which no player can reach a game either."""


class RollCall(TypedDict):
    gained: list[int] | None
    """The partitions that the engine has just taken over. None asks about every partition."""


class RematchOffer(TypedDict):
    game: str
    rematch: Rematch


class Said(TypedDict):
    message: ChatMessage
    readers: Readers


def said_in(game_id: str) -> str:
    return f"facedown.edges.said.{game_id}"


ENGINE_ALIVE: Notice[EngineHeartbeat] = Notice("facedown.engines.alive", senders=["engine"], listeners=["engine"])

EDGE_ALIVE: Notice[EdgeHeartbeat] = Notice("facedown.edges.alive", senders=["edge", "lobby"], listeners=["engine"])

ROLL_CALL: Notice[RollCall] = Notice("facedown.edges.roll_call", senders=["engine"], listeners=["edge", "lobby"])
"""Edges answer by reporting who has a socket. Edges and lobbies also send their unanswered calls again."""

REVOKED: Notice[Login] = Notice("facedown.edges.revoked", senders=["lobby"], listeners=["edge"])

REMATCH: Notice[RematchOffer] = Notice("facedown.edges.rematch", senders=["lobby"], listeners=["edge"])
"""Edges pass the offer on to the sockets of the finished game."""

WITHDRAWN: Notice[GameRequest] = Notice(
    "facedown.edges.withdrawn", senders=["log"], listeners=["edge", "engine", "log"]
)
"""The game's log has been taken out of NATS, so every copy of that game must be dropped."""

SAID: Notice[Said] = Notice(said_in("*"), senders=["lobby"], listeners=["edge"])
"""A message of talk has been stored. Each edge passes it on to those of its sockets whose users are its readers."""
