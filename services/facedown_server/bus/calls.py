"""The services' own subjects and requests. None of this is public."""

import hashlib
import re
import zlib
from collections.abc import Mapping
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.protocol import subjects
from facedown.protocol.options import is_unlisted
from facedown.protocol.views import ActionJson, Level, Snapshot, Status, Timer, User

PARTITIONS = 64
GAME_ID = "[a-z0-9]{1,32}"

KINDS = "facedown.kinds"
THINK = "facedown.ai.think"
ENGINE = "facedown.engine."
ENGINE_ALIVE = "facedown.engines.alive"
EDGE_ALIVE = "facedown.edges.alive"
"""`{edge}`, twice a second. A lobby sends it too, with a null `edge`."""
ROLL_CALL = "facedown.edges.roll_call"
"""An engine asks who has a socket: on the partitions that it has just `gained`, or on all if that is null."""
REVOKED = "facedown.edges.revoked"
REMATCH = "facedown.edges.rematch"
"""`{game, rematch}`, for the sockets on that finished game."""
WITHDRAWN = "facedown.edges.withdrawn"
"""`{game}`: its log has been taken out of NATS, so no copy of it holds. Engines and the log service hear it too."""
UNLISTED = "facedown.unlisted"
"""What the lobby's subjects would say of unlisted games."""

VERSION_HEADER = "Facedown-Version"
OCCUPANT_HEADER = "Facedown-Occupant"
"""On a seat's update: the id of the only user it may be forwarded to."""
ROLES_HEADER = "Facedown-Roles"
"""On an update that changes who is at the table: a JSON object from user id to viewer."""

EngineVerb = Literal["open", "command", "view", "entry", "active", "versions", "presence", "abort"]


def partition(game_id: str) -> int:
    return zlib.crc32(game_id.encode()) % PARTITIONS


def engine(verb: EngineVerb | Literal["*"], where: str | int) -> str:
    """`where` is a game's id or a partition."""
    return f"{ENGINE}{partition(where) if isinstance(where, str) else where}.{verb}"


def updates(game_id: str, viewer: str, options: Mapping[str, Any]) -> str:
    """Outside subscribers read `public` by wildcard, so an unlisted game's watchers have a subject of their own."""
    return subjects.updates(game_id, "unlisted" if viewer == "public" and is_unlisted(options) else viewer)


def lobby(verb: str) -> str:
    return f"facedown.desk.{verb}"


def archive(verb: str) -> str:
    return f"facedown.history.{verb}"


def login_key(token: str) -> str:
    """What is stored, and sent between services, in place of a token."""
    return hashlib.sha256(token.encode()).hexdigest()


def cursor(place: tuple[str, str]) -> str:
    return "_".join(place)


def read_cursor(text: str) -> tuple[str, str] | None:
    match = re.fullmatch(f"([0-9T:.-]{{23}}Z)_({GAME_ID})", text)
    return (match[1], match[2]) if match else None


class UserCommand(TypedDict):
    type: Literal["join", "observe", "add_bot", "start", "leave", "act"]
    user: User
    id: str | None
    seat: NotRequired[int | None]
    entropy: NotRequired[str]
    bots: NotRequired[list[Level]]
    action: NotRequired[ActionJson]
    version: NotRequired[int | None]


class CommandCall(TypedDict):
    """Answered with the caller's snapshot.

    A `brief` one comes from a socket, where the seat's update is the answer. Only a repeat gets a `Receipt`.
    """

    game: str
    command: UserCommand
    brief: bool


class Receipt(TypedDict):
    version: int


class Turn(TypedDict):
    """What the list adds to one of the caller's own games."""

    active: list[int]
    timers: list[Timer]


class OpenCall(TypedDict):
    """With `check_only`, a good request is answered with null and opens nothing."""

    game: str
    user: User
    id: str | None
    kind: str
    seats: int | None
    seat: int | None
    reserved: list[tuple[int, User]]
    bots: list[Level]
    options: dict[str, Any]
    entropy: str
    check_only: NotRequired[bool]


class ProofCall(TypedDict):
    """`origin_is_listed`: in FACEDOWN_ORIGINS. `login` is the device's that adds the key."""

    user: str
    key: str
    origin: str
    origin_is_listed: bool
    challenge: str
    signature: str
    login: NotRequired[str]


class RematchCall(TypedDict):
    game: str
    user: User


class ViewCall(TypedDict):
    """With `edge`, the user has a socket on this game there."""

    game: str
    user: str | None
    edge: NotRequired[str]


class PresenceCall(TypedDict):
    edge: str
    sockets: list[tuple[str, str, bool]]
    """Game, user, and whether the user has a socket on it at this edge."""


class UpdatesCall(TypedDict):
    """`view` is a seat's number or `all`, instead of the user's own."""

    game: str
    user: str | None
    after: int
    view: NotRequired[str]


class FileCall(TypedDict):
    """An empty `view` is the format's first."""

    game: str
    user: str | None
    format: str
    view: str


class File(TypedDict):
    name: str
    media_type: str
    text: str


class ListCall(TypedDict):
    """`before` is the creation time and id of the last game on the page before.

    Unlisted games are left out, except from a user's own list.
    """

    status: Status | None
    kind: str | None
    user: str | None
    before: tuple[str, str] | None
    limit: int


class TallyCall(TypedDict):
    user: str


class ThinkCall(TypedDict):
    """With no level, it is the referee who is asked. The engine waits `seconds` for the answer."""

    snapshot: Snapshot
    history: str
    """The seat's events as a JSON array, which only the worker parses."""
    level: Level | None
    seconds: float
