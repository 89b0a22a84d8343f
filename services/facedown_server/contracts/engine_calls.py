"""What the engine can be asked. A call about a game goes to the one engine that owns the game's partition."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.protocol.chat import Access
from facedown.protocol.messages import Kinds
from facedown.protocol.rules import Rules
from facedown.protocol.views import ActionJson, Level, Snapshot, Timer, User
from facedown_server.bus.calls import Call, Empty
from facedown_server.contracts.game_ids import partition
from facedown_server.contracts.game_list import Entry

PREFIX = "facedown.engine."
"""The partition's number follows, and then the name of the call."""


class GameRequest(TypedDict):
    game: str


class ViewRequest(GameRequest):
    user: str | None
    edge: NotRequired[str]
    """The id of the edge on which the user has a socket on this game."""


class NewTable(TypedDict):
    user: User
    id: str | None
    """The id of the user's command, by which a repeat is known."""
    kind: str
    seats: int | None
    seat: int | None
    reserved: list[tuple[int, User]]
    invited: NotRequired[list[User]]
    bots: list[Level]
    options: dict[str, Any]
    entropy: str


class OpenRequest(GameRequest, NewTable):
    check_only: NotRequired[bool]
    """A good request is then answered with null, and opens nothing."""


class UserCommand(TypedDict):
    type: Literal["join", "observe", "add_bot", "start", "leave", "invite", "remove", "reseat", "act"]
    user: User
    id: str | None
    seat: NotRequired[int | None]
    entropy: NotRequired[str]
    invited: NotRequired[list[User]]
    target: NotRequired[str]
    bots: NotRequired[list[Level]]
    action: NotRequired[ActionJson]
    version: NotRequired[int | None]
    before_start: NotRequired[bool]


class DismissRequest(GameRequest):
    user: str
    reason: Literal["resigned", "forfeit"]
    """What the game's result says, if it has started. Only one who chose to go has resigned."""


class CommandRequest(GameRequest):
    command: UserCommand
    brief: bool
    """The command came from a socket, where the seat's update is the answer. Only a repeat gets a receipt."""


class Receipt(TypedDict):
    version: int


class Turn(TypedDict):
    """What the list of games adds to one of the caller's own."""

    active: list[int]
    timers: list[Timer]


class PresenceReport(TypedDict):
    edge: str
    sockets: list[tuple[str, str, bool]]
    """Each is a game, a user, and whether the user has a socket on the game at this edge. All are of one partition."""


class PictureRequest(TypedDict):
    kind: str
    name: str


class Picture(TypedDict):
    svg: str
    digest: str


def _by_game(request: GameRequest) -> int:
    return partition(request["game"])


def subjects_of(partition: int | Literal["*"]) -> str:
    """What the owner of a partition subscribes to."""
    return f"{PREFIX}{partition}.*"


KINDS: Call[Empty, Kinds] = Call("facedown.kinds", callers=["edge", "lobby"])

PICTURE: Call[PictureRequest, Picture] = Call("facedown.picture", callers=["edge"])

OPEN: Call[OpenRequest, Snapshot | None] = Call("facedown.engine.*.open", callers=["lobby"], partition_of=_by_game)

COMMAND: Call[CommandRequest, Snapshot | Receipt] = Call(
    "facedown.engine.*.command", callers=["edge", "lobby"], partition_of=_by_game
)

VIEW: Call[ViewRequest, Snapshot] = Call("facedown.engine.*.view", callers=["edge", "lobby"], partition_of=_by_game)

RULES: Call[GameRequest, Rules] = Call("facedown.engine.*.rules", callers=["edge"], timeout=1, partition_of=_by_game)

ENTRY: Call[GameRequest, Entry] = Call("facedown.engine.*.entry", callers=["lobby"], partition_of=_by_game)

ACTIVE: Call[ViewRequest, Turn] = Call("facedown.engine.*.active", callers=["lobby"], partition_of=_by_game)

ACCESS: Call[ViewRequest, Access] = Call("facedown.engine.*.access", callers=["lobby"], partition_of=_by_game)
"""Which channels of talk the user may read and write."""

ABORT: Call[GameRequest, Entry] = Call("facedown.engine.*.abort", callers=["lobby"], partition_of=_by_game)

DISMISS: Call[DismissRequest, None] = Call("facedown.engine.*.dismiss", callers=["lobby"], partition_of=_by_game)
"""Takes a user off the table for good, if they have any part in it."""

VERSIONS: Call[list[str], dict[str, dict[str, int]]] = Call(
    "facedown.engine.*.versions", callers=["edge"], timeout=1, partition_of=lambda games: partition(games[0])
)
"""Takes the ids of games of one partition, and gives each viewer's version in each of those games."""

PRESENCE: Call[PresenceReport, Empty] = Call(
    "facedown.engine.*.presence", callers=["edge"], partition_of=lambda report: partition(report["sockets"][0][0])
)
