"""The stored form of a game: one record for each accepted command."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.protocol.events import Event
from facedown.protocol.rules import Rules
from facedown.protocol.views import ActionJson, Level, User

FORMAT = 1


class EntropyGiven(TypedDict):
    type: Literal["entropy"]
    user: str
    text: str


class Attached(TypedDict):
    """A seated user opened their first socket, or closed their last. `grace` is the grace time in seconds."""

    type: Literal["attach"]
    user: str
    on: bool
    grace: NotRequired[float]


class Held(TypedDict):
    """A countdown is on hold. When it starts again, it will have this many seconds."""

    type: Literal["hold"]
    timer: str
    seconds: float


class Removed(TypedDict):
    """A table is removed before its game has started."""

    type: Literal["remove"]


StoredEvent = Event | EntropyGiven | Attached | Held | Removed


class Command(TypedDict):
    """Every input to a record, so that the same command on the same state gives the same events.

    `user` is null for bots, the referee, timers and presence, which name their `seat` instead. In a `resume`, `jump` is
    how many seconds the time of day has jumped forwards since the last record. `target` is the id of the user whom a
    `remove`, a `reseat` or a `dismiss` is about. The server sends `dismiss` to take somebody off a table for good.
    """

    type: Literal[
        "open",
        "join",
        "observe",
        "add_bot",
        "start",
        "leave",
        "invite",
        "remove",
        "reseat",
        "dismiss",
        "act",
        "arrive",
        "depart",
        "time_up",
        "resume",
        "abort",
    ]
    at: str
    user: User | None
    id: NotRequired[str | None]
    seat: NotRequired[int | None]
    action: NotRequired[ActionJson]
    version: NotRequired[int | None]
    entropy: NotRequired[str]
    reserved: NotRequired[list[tuple[int, User]]]
    invited: NotRequired[list[User]]
    target: NotRequired[str]
    reason: NotRequired[Literal["resigned", "forfeit"]]
    before_start: NotRequired[bool]
    bots: NotRequired[list[Level]]
    timer: NotRequired[Literal["grace", "round", "clock", "expiry"]]
    seconds: NotRequired[float]
    remaining: NotRequired[dict[str, float]]
    jump: NotRequired[float]


class Opening(TypedDict):
    """What is fixed when a table is opened. Without an `edition` of the table's rules, a game has edition 1."""

    id: str
    kind: str
    created_at: str
    seats: int
    options: dict[str, Any]
    rules: Rules
    seed: str
    commitment: str
    edition: NotRequired[int]
    replaces_built_in: NotRequired[bool]
    """The game's rules are somebody's own, and have the kind of a built-in game."""
    move_seconds: NotRequired[float]
    host_only: NotRequired[bool]
    rated: NotRequired[bool]
    """These three repeat the table's options. In `options`, their names may be those of the game's own options."""


class Record(TypedDict):
    """One accepted command and its events. `n` counts from 0, and record 0 has the `opening`.

    `timers` holds the seconds left on each running timer, and `versions` each viewer's version after this record.
    In a slow game, `uptime` is the reading of the server's uptime clock from which those seconds count.
    """

    format: int
    n: int
    command: Command
    events: list[StoredEvent]
    timers: dict[str, float]
    versions: dict[str, int]
    opening: NotRequired[Opening]
    uptime: NotRequired[float]


def timer_name(kind: str, seat: int | None) -> str:
    return kind if seat is None else f"{kind}.{seat}"
