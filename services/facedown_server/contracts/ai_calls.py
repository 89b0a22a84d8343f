"""What the AI service can be asked."""

from typing import NotRequired

from typing_extensions import TypedDict

from facedown.protocol.errors import Refused
from facedown.protocol.messages import Sample
from facedown.protocol.views import ActionJson, Level, Snapshot
from facedown_server.bus.calls import Call

REMARK = "~remark"
"""If a bot that was sent `talk` has called `Turn.say`, its action has this key too: the `Remark`'s fields, or null."""
_WARMING_UP = "The game's bots are still warming up."
"""Engines know the refusal by these words, so they must not change. Nothing else in a refusal can carry the news: an
older engine fails on a field that it does not know, and asks a referee again only after the code `UNAVAILABLE`."""

MAX_HISTORY_BYTES = 400_000
"""Quoting the history inside a request may double its size, and NATS takes messages of up to 1 MB."""

HeardJson = tuple[int, str, str, int]
"""The fields of a `Heard`."""


class ThinkRequest(TypedDict):
    snapshot: Snapshot
    history: str
    """The seat's events as a JSON array, which only the worker parses."""
    level: Level | None
    """With no level, it is the referee who is asked."""
    seconds: float
    """After this long, the bot counts as hung. The engine stops waiting sooner if the seat's time is short."""
    secret: NotRequired[bool]
    """The seat was asked in secret, so no metric may count this request."""
    thinking: NotRequired[float]
    """The most that the seat's clock and deadline leave for thinking."""
    warm_up_wait: NotRequired[float]
    """How long to wait for the game's `warm_up` before refusing with `warming_up`."""
    talk: NotRequired[list[HeardJson]]


class SampleRequest(TypedDict):
    kind: str


def warming_up() -> Refused:
    return Refused(_WARMING_UP, "UNAVAILABLE")


def is_warming_up(refusal: Refused) -> bool:
    return refusal.message == _WARMING_UP


THINK: Call[ThinkRequest, ActionJson] = Call("facedown.ai.think", callers=["engine"])

SAMPLE: Call[SampleRequest, Sample] = Call("facedown.ai.sample", callers=["edge"], timeout=15)
"""The first request for a kind may have to wait for a worker to start."""
