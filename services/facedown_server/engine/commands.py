"""The commands that the engine writes, before the write path adds the time and makes each a `Command` of the kit.

A command without a `user` is the engine's own: a bot's move, a timer's end, or a player's coming and going.
"""

from collections.abc import Callable
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from facedown.kit.core.record import Command
from facedown.protocol.moments import moment
from facedown.protocol.views import ActionJson, Level, User
from facedown_server.contracts.engine_calls import UserCommand

Deadline = Literal["grace", "round", "clock", "expiry"]


class Open(TypedDict):
    type: Literal["open"]
    user: User
    id: str | None
    seat: int | None
    reserved: list[tuple[int, User]]
    invited: NotRequired[list[User]]
    bots: list[Level]
    entropy: str


class BotMove(TypedDict):
    """A move without a seat is the referee's."""

    type: Literal["act"]
    seat: int | None
    action: ActionJson


class Arrive(TypedDict):
    type: Literal["arrive"]
    seat: int


class Depart(TypedDict):
    """`seconds` is the grace time."""

    type: Literal["depart"]
    seat: int
    seconds: float


class TimeUp(TypedDict):
    type: Literal["time_up"]
    timer: Deadline
    seat: int | None


class Resume(TypedDict):
    type: Literal["resume"]
    remaining: dict[str, float]
    jump: NotRequired[float]


class Abort(TypedDict):
    type: Literal["abort"]


class Dismiss(TypedDict):
    type: Literal["dismiss"]
    target: str
    reason: Literal["resigned", "forfeit"]


Draft = UserCommand | Open | BotMove | Arrive | Depart | TimeUp | Resume | Abort | Dismiss

MakeDraft = Callable[[], Draft | None]
"""Is called once the game is locked and up to date. Returns None if the command no longer applies by then."""


def complete(draft: Draft, time_of_day: float) -> Command:
    return {"user": None, **draft, "at": moment(time_of_day)}
