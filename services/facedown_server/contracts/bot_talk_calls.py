"""What the lobby is asked on behalf of bots, since only the lobby may read the stream of talk."""

from typing_extensions import TypedDict

from facedown_server.bus.calls import Call
from facedown_server.contracts.lobby_calls import BotSayRequest


class HearRequest(TypedDict):
    game: str
    channels: list[str]
    """The channels that the bot's seat may read now."""
    players: list[str | None]
    """The id of the user in each seat. Only what they said from those seats is heard."""
    since: str
    """When the game started. What was said in the waiting room is no part of it."""


class Line(TypedDict):
    seat: int
    text: str
    channel: str
    at: str


class FollowUpRequest(TypedDict):
    message: BotSayRequest
    follows: str
    """The id under which the bot sent an earlier message. If there is no such message, nothing is said."""


HEAR: Call[HearRequest, list[Line]] = Call("facedown.desk.chat_for_bot", callers=["engine", "log"])
FOLLOW_UP: Call[FollowUpRequest, None] = Call("facedown.desk.say_more_for_bot", callers=["engine"])
