"""What the AI service can be asked for hints and reviews. As for a bot's move, it gets only what one seat knew."""

from typing import NotRequired

from typing_extensions import TypedDict

from facedown.protocol.teaching import GuidedAction, ReviewedMove
from facedown.protocol.views import ActionJson, Snapshot
from facedown_server.bus.calls import Call
from facedown_server.contracts.ai_calls import HeardJson

WAIT_SECONDS = 4.0
"""How long a request may wait for the bot to be compiled and for a spare core."""
WORK_SECONDS = 30.0
"""A worker that has not answered after this long is ended. On a busy machine, workers get little of a core."""
_TIMEOUT = WAIT_SECONDS + WORK_SECONDS + 1


class OpenedWith(TypedDict):
    """The code with which a table was opened, as `Catalog.game_for` reads it, and its rules' title and version."""

    kind: str
    edition: int
    replaces_built_in: bool
    title: str
    version: int


class Position(TypedDict):
    game: OpenedWith
    snapshot: Snapshot
    history: str
    """The seat's events as a JSON array, which only the worker parses."""
    seed: str
    talk: NotRequired[list[HeardJson]]


class Decision(Position):
    played: ActionJson
    hinted: ActionJson | None
    """The hint that the seat was given here. It stands as the bot's choice, so that a review never contradicts it."""


ADVISE: Call[Position, GuidedAction] = Call("facedown.ai.advise", callers=["log"], timeout=_TIMEOUT)

JUDGE: Call[Decision, ReviewedMove | None] = Call("facedown.ai.judge", callers=["log"], timeout=_TIMEOUT)
"""The answer is null for a forced move."""
