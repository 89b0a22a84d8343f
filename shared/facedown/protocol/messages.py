"""What the server sends, over HTTP, sockets and the public subjects."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.protocol.errors import Code
from facedown.protocol.events import Event
from facedown.protocol.rules import Kind, Rules
from facedown.protocol.views import ActionJson, Form, Guide, Result, Seat, Snapshot, Status, Summary, User

GAMES_PER_PAGE = 100
UPDATES_PER_PAGE = 500


class Update(TypedDict):
    """One change to a game, as one viewer sees it. In history, `legal` and `forms` are empty but in the newest one."""

    type: Literal["update"]
    version: int
    at: str
    events: list[Event]
    status: Status
    active: list[int]
    legal: list[ActionJson]
    forms: NotRequired[list[Form]]
    guide: NotRequired[Guide]
    action_id: NotRequired[str]
    result: NotRequired[Result]


class Ack(TypedDict):
    type: Literal["ack"]
    action_id: str
    version: int


class ErrorMessage(TypedDict):
    type: Literal["error"]
    action_id: str | None
    code: Code
    message: str
    retry_after: NotRequired[int]


class Heartbeat(TypedDict):
    type: Literal["heartbeat"]
    version: int


class Rematch(TypedDict):
    """The table that follows a finished game, and who offered it."""

    type: Literal["rematch"]
    game_id: str
    by: User
    status: Status


class CurrentRematch(TypedDict):
    rematch: Rematch | None


GameMessage = Snapshot | Update | Ack | ErrorMessage | Heartbeat | Rematch


class LobbyMessage(TypedDict):
    type: Literal["game_created", "game_changed", "game_removed"]
    game: Summary


class Session(TypedDict):
    user: User
    token: str


class CurrentSession(TypedDict):
    user: User


class Kinds(TypedDict):
    """`grace_seconds` is how long a player may be away before a kind's `away` applies. `chat`: talk is turned on."""

    kinds: list[Kind]
    grace_seconds: float
    chat: NotRequired[bool]


class Sample(TypedDict):
    """A made-up game of a kind, at a typical moment when seat 0 is asked. No such game exists on the server."""

    rules: Rules
    snapshot: Snapshot


class GameList(TypedDict):
    """A page of the list of games. With `partial`, the archive did not answer, so finished games may be missing."""

    games: list[Summary]
    next: str | None
    partial: NotRequired[bool]


class KindTally(TypedDict):
    """A user's results in one kind. A game that counts for nothing, such as an aborted one, is left out."""

    kind: str
    won: int
    drawn: int
    lost: int


class Tally(TypedDict):
    """`against_bots` is the part of `kinds` in which no other person played. It is left out if there is none."""

    kinds: list[KindTally]
    against_bots: NotRequired[list[KindTally]]


class History(TypedDict):
    base: Snapshot
    updates: list[Update]
    next: int | None


class ServerTime(TypedDict):
    now: str


class GameRecord(TypedDict):
    """All of a finished game. Each command carries its unmasked `events`; `entropy` is by seat.

    `edition` is that of the table's own rules, and is left out if it is 1.
    """

    format: int
    id: str
    kind: str
    rules_version: int
    rules: Rules
    edition: NotRequired[int]
    created_at: str
    seats_at_opening: int
    seats: list[Seat]
    options: dict[str, Any]
    commitment: str
    seed: str
    entropy: list[str]
    commands: list[dict[str, Any]]
    result: Result
