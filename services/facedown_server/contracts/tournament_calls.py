"""What the lobby can be asked about tournaments."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.protocol.tournaments import System, Tournament, Tournaments
from facedown_server.bus.calls import Call
from facedown_server.contracts.club_calls import Admin

TOURNAMENT_ID = "[a-z0-9]{12}"


class OpenRequest(TypedDict):
    """The fields of `OpenTournament`, and the organiser's id."""

    user: str
    id: str
    name: str
    kind: str
    system: System
    seats: int | None
    rounds: int | None
    options: dict[str, Any]
    wait_seconds: float | None
    break_seconds: float
    play: bool


class ListRequest(TypedDict):
    user: str | None
    mine: bool
    skip: int


class ViewRequest(TypedDict):
    tournament: str
    user: str | None


Change = Literal["join", "leave", "start", "end", "remove", "rename", "enter"]


class ChangeRequest(TypedDict):
    """An operator's command has `admin`, and an empty `user`."""

    tournament: str
    user: str
    change: Change
    target: NotRequired[str]
    name: NotRequired[str]
    admin: NotRequired[Admin]


OPEN: Call[OpenRequest, Tournament] = Call("facedown.desk.open_tournament", callers=["edge"])
LIST: Call[ListRequest, Tournaments] = Call("facedown.desk.tournaments", callers=["edge"])
VIEW: Call[ViewRequest, Tournament] = Call("facedown.desk.tournament", callers=["edge"])
CHANGE: Call[ChangeRequest, Tournament] = Call("facedown.desk.change_tournament", callers=["edge"])
