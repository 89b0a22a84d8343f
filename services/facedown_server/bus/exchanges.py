"""Requests that are waiting for their replies."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import nats.errors
from nats.aio.msg import Msg

from facedown_server.bus.errors import unavailable
from facedown_server.bus.fast_nats import FastNatsClient

TIMEOUT = 4.0
WRITE_TIMEOUT = 3.0
"""Shorter, so that a service can still tell its caller why a write failed."""


@dataclass(slots=True)
class _Exchange:
    subject: str
    payload: bytes
    is_last: Callable[[Msg], bool] | None
    done: asyncio.Future[None]
    deadline: float
    replies: list[Msg]

    def give_up(self) -> None:
        if not self.done.done():
            self.done.set_exception(unavailable())


class Exchanges:
    def __init__(self, client: FastNatsClient, inbox: str) -> None:
        self._nats = client
        self._inbox = inbox
        self._numbers = count()
        self._open: dict[str, _Exchange] = {}
        self._waits_for: str | None = None

    async def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        await self._nats.listen(self._inbox + "*", self._receive_reply)

    async def exchange(
        self,
        subject: str,
        payload: bytes,
        *,
        headers: dict[str, str] | None = None,
        is_last: Callable[[Msg], bool] | None = None,
        timeout: float = TIMEOUT,
        done: asyncio.Future[None] | None = None,
    ) -> list[Msg]:
        """Sends one message and collects its replies, or those that come before the caller resolves `done`.

        Without `is_last`, there is one reply. Raises `UNAVAILABLE` if the end does not come in time.
        """
        if not self._nats.is_connected:
            raise unavailable()
        inbox, done = f"{self._inbox}{next(self._numbers)}", done or self._loop.create_future()
        exchange = self._open[inbox] = _Exchange(subject, payload, is_last, done, self._loop.time() + timeout, [])
        try:
            self._nats.send(subject, payload, inbox, headers)
            await done
        except nats.errors.Error as error:
            raise unavailable() from error
        finally:
            del self._open[inbox]
        return exchange.replies

    def wait_for_responders(self, prefix: str) -> None:
        """Requests to subjects with this prefix no longer fail at once if nobody listens there."""
        self._waits_for = prefix

    def resend(self, prefixes: tuple[str, ...]) -> None:
        """Sends again each unanswered request whose subject has one of these prefixes."""
        for inbox, exchange in self._open.items():
            if exchange.subject.startswith(prefixes) and not exchange.replies:
                self._nats.send(exchange.subject, exchange.payload, inbox)

    def fail_forbidden(self, subject: str) -> None:
        """NATS has dropped a message to this subject, so no reply will come. nats-py tells it in lower case."""
        for exchange in self._open.values():
            if exchange.subject.lower() == subject:
                exchange.give_up()

    async def fail_overdue(self) -> None:
        """Is called on one shared timer, since a timer for each request would cost as much as sending it."""
        now = self._loop.time()
        for exchange in self._open.values():
            if exchange.deadline <= now:
                exchange.give_up()

    def _receive_reply(self, reply: Msg) -> None:
        exchange = self._open.get(reply.subject)
        if exchange is None or exchange.done.done():
            return
        if reply.headers and reply.headers.get("Status") == "503":
            if not (self._waits_for and exchange.subject.startswith(self._waits_for)):
                exchange.give_up()
            return
        exchange.replies.append(reply)
        if exchange.is_last is None or exchange.is_last(reply):
            exchange.done.set_result(None)
