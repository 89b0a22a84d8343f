"""What the AI service can be asked."""

from typing import NotRequired

from typing_extensions import TypedDict

from facedown.protocol.messages import Sample
from facedown.protocol.views import ActionJson, Level, Snapshot
from facedown_server.bus.calls import Call


class ThinkRequest(TypedDict):
    snapshot: Snapshot
    history: str
    """The seat's events as a JSON array, which only the worker parses."""
    level: Level | None
    """With no level, it is the referee who is asked."""
    seconds: float
    """How long the engine will wait for the answer."""
    secret: NotRequired[bool]
    """The seat was asked in secret, so no metric may count this request."""


class SampleRequest(TypedDict):
    kind: str


THINK: Call[ThinkRequest, ActionJson] = Call("facedown.ai.think", callers=["engine"])

SAMPLE: Call[SampleRequest, Sample] = Call("facedown.ai.sample", callers=["edge"], timeout=15)
"""The first request for a kind may have to wait for a worker to start."""
