"""What the services tell one another without waiting for an answer."""

from typing import NotRequired

from typing_extensions import TypedDict

from facedown.protocol.chat import ChatMessage, ChatRemoved, Readers
from facedown.protocol.messages import Rematch
from facedown.protocol.notices import UserMessage
from facedown_server.bus.calls import Empty, Notice
from facedown_server.contracts.engine_calls import GameRequest
from facedown_server.contracts.lobby_calls import Login

EDGE_HEARTBEAT_SECONDS = 0.5
"""The engine takes a heartbeat that comes later than this for a stall, and gives the players that time back."""
ONLINE_REPORT_SECONDS = 2.0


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
    message: ChatMessage | ChatRemoved
    readers: Readers


class OnlineReport(TypedDict):
    edge: str
    users: list[str]


def to_user(user_id: str) -> str:
    return f"facedown.edges.user.{user_id}"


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
"""The game's log has been taken out of NATS, or a name in it has changed, so every copy of it must be dropped."""

SAID: Notice[Said] = Notice(said_in("*"), senders=["lobby"], listeners=["edge"])
"""A message of talk has been stored or removed. Each edge tells those of its sockets whose users are its readers."""

TO_USER: Notice[UserMessage] = Notice(to_user("*"), senders=["engine", "lobby"], listeners=["edge"])
"""Edges pass the message on to that user's own sockets."""

ONLINE: Notice[OnlineReport] = Notice("facedown.edges.online", senders=["edge"], listeners=["lobby"])
"""All the users who have a socket on one edge. It is sent when they change, and again every few seconds."""

ONLINE_CHANGED: Notice[Empty] = Notice("facedown.edges.online_changed", senders=["lobby"], listeners=["edge"])
