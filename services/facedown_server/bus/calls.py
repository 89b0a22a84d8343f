"""The two kinds of message between services: a call, which has a reply, and a notice, which has none.

The package `contracts` declares each one. A declaration is all that a sender, a receiver and the NATS rights go by.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, Literal, TypeVar

from msgspec.json import decode, encode
from typing_extensions import TypedDict

from facedown_server.bus.answers import Endpoint, NoAnswer, is_last_part, read_reply
from facedown_server.bus.connection import Bus
from facedown_server.bus.exchanges import TIMEOUT

ServiceName = Literal["log", "edge", "engine", "lobby", "ai"]

Request = TypeVar("Request")
Reply = TypeVar("Reply")
Message = TypeVar("Message")


class Empty(TypedDict):
    """A request or a reply that has no fields."""


@dataclass(frozen=True, slots=True)
class Encoded(Generic[Reply]):
    """A reply as it came, for a caller that passes it on without reading it."""

    json: bytes

    def parse(self) -> Reply:
        reply: Reply = decode(self.json)
        return reply


@dataclass(frozen=True)
class Call(Generic[Request, Reply]):
    subject: str
    _: KW_ONLY
    callers: Sequence[ServiceName]
    """The services that may make the call. The operator's commands may make any."""
    timeout: float = TIMEOUT
    partition_of: Callable[[Request], int] | None = None
    """For a call that only one replica can answer: the number that takes the place of `*` in the subject."""

    async def call(self, bus: Bus, request: Request, timeout: float | None = None) -> Reply:
        """A refusal by the other service is raised here, as `Refused`."""
        return (await self.call_encoded(bus, request, timeout)).parse()

    async def call_encoded(
        self, bus: Bus, request: Request, timeout: float | None = None, done: asyncio.Future[None] | None = None
    ) -> Encoded[Reply]:
        """The caller can stop waiting by resolving `done`. The reply is then empty."""
        subject = self.subject.replace("*", str(self.partition_of(request))) if self.partition_of else self.subject
        parts = await bus.exchange(
            subject, encode(request), is_last=is_last_part, timeout=timeout or self.timeout, done=done
        )
        return Encoded(read_reply(parts))

    def handled_by(self, handler: Callable[[Request], Awaitable[Reply | NoAnswer]]) -> Endpoint:
        """Pairs the call with its handler. This is where mypy checks that their types agree."""
        return Endpoint(self.subject, handler, is_partitioned=self.partition_of is not None)


@dataclass(frozen=True)
class Notice(Generic[Message]):
    """Every replica of every listener gets a notice, at most once."""

    subject: str
    _: KW_ONLY
    senders: Sequence[ServiceName]
    listeners: Sequence[ServiceName]

    def announce(self, bus: Bus, message: Message, subject: str = "", headers: dict[str, str] | None = None) -> None:
        """A notice whose own subject has a wildcard is sent on `subject`, which must match that wildcard."""
        bus.publish(subject or self.subject, message, headers)

    async def listen(self, bus: Bus, callback: Callable[[Message], None]) -> None:
        await bus.listen(self.subject, lambda message: callback(decode(message.data)))
