"""What the log service can be asked."""

from typing import NotRequired

from typing_extensions import TypedDict

from facedown.protocol.chat import Access
from facedown.protocol.messages import GameRecord, History, Tally
from facedown.protocol.ratings import KindRating
from facedown.protocol.rules import Rules
from facedown.protocol.teaching import Hint, Review
from facedown.protocol.views import Snapshot, Summary
from facedown_server.bus.calls import Call
from facedown_server.contracts.engine_calls import CommandRequest, GameRequest, Receipt, ViewRequest
from facedown_server.contracts.game_list import ListRequest

TIMEOUT = 15.0
"""An answer may take a trip to the database, and the folding of a whole log."""


class UpdatesRequest(GameRequest):
    user: str | None
    after: int
    view: NotRequired[str]
    """A seat's number or `all`, instead of the user's own view."""


class FileRequest(GameRequest):
    user: str | None
    format: str
    view: str
    """If it is empty, the format's first view is meant."""


class HintRequest(GameRequest):
    user: str


class ReviewRequest(ViewRequest):
    seat: int | None
    """Without one, the user's own seat is meant."""
    cursor: int


class File(TypedDict):
    name: str
    media_type: str
    text: str


class TallyRequest(TypedDict):
    user: str


class ProfileRequest(TypedDict):
    user: str
    caller: str | None


class Tallies(TypedDict):
    """As in a profile. `against` is empty unless the caller is another user."""

    tally: Tally
    against: Tally
    ratings: list[KindRating]


class StandingsRequest(TypedDict):
    """Of the games that ended from the time `since`, and before `until`."""

    kind: str
    since: str
    until: str


class Standing(TypedDict):
    user: str
    rating: int
    games: int
    won: int


class RenameRequest(TypedDict):
    user: str
    after: str
    """What the last call returned, or nothing for the first."""


UPDATES: Call[UpdatesRequest, History] = Call("facedown.history.updates", callers=["edge"], timeout=TIMEOUT)

RECORD: Call[GameRequest, GameRecord] = Call("facedown.history.record", callers=["edge"], timeout=TIMEOUT)

RULES: Call[GameRequest, Rules] = Call("facedown.history.rules", callers=["edge"], timeout=TIMEOUT)

FILE: Call[FileRequest, File] = Call("facedown.history.file", callers=["edge"], timeout=TIMEOUT)

HINT: Call[HintRequest, Hint] = Call("facedown.history.hint", callers=["edge"], timeout=TIMEOUT)

REVIEW: Call[ReviewRequest, Review] = Call("facedown.history.review", callers=["edge"], timeout=TIMEOUT)

TALLY: Call[TallyRequest, Tally] = Call("facedown.history.tally", callers=["edge"], timeout=TIMEOUT)

TALLIES: Call[ProfileRequest, Tallies] = Call("facedown.history.tallies", callers=["lobby"], timeout=TIMEOUT)

GAMES: Call[ListRequest, list[Summary]] = Call("facedown.history.games", callers=["lobby"])

STANDINGS: Call[StandingsRequest, list[Standing]] = Call(
    "facedown.history.standings", callers=["lobby"], timeout=TIMEOUT
)

# Each of these applies the `renames` bucket to one batch, and is called again until it returns null.
RENAME_IN_GAMES: Call[RenameRequest, str | None] = Call(
    "facedown.history.rename_in_games", callers=["lobby"], timeout=TIMEOUT
)
RENAME_IN_RESULTS: Call[RenameRequest, str | None] = Call(
    "facedown.history.rename_in_results", callers=["lobby"], timeout=TIMEOUT
)

# For a finished game, these take the place of the engine's calls of the same names.
VIEW: Call[ViewRequest, Snapshot] = Call("facedown.history.view", callers=["edge", "lobby"], timeout=TIMEOUT)

COMMAND: Call[CommandRequest, Snapshot | Receipt] = Call(
    "facedown.history.command", callers=["edge", "lobby"], timeout=TIMEOUT
)

ACCESS: Call[ViewRequest, Access] = Call("facedown.history.access", callers=["lobby"], timeout=TIMEOUT)
