"""Answering calls: running the handler, and sending its reply or its refusal in as many messages as that takes."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from typing import Any, Final

import nats.errors
import structlog
from msgspec.json import decode, encode
from nats.aio.msg import Msg
from nats.js.errors import APIError
from nats.micro.request import ERROR_CODE_HEADER, ERROR_HEADER

from facedown.protocol.errors import Refused
from facedown_server.bus.errors import NotOurs, unavailable
from facedown_server.bus.exchanges import TIMEOUT
from facedown_server.bus.fast_nats import FastNatsClient
from facedown_server.bus.storage import Storage

log = structlog.get_logger()

_PART_BYTES = 512 * 1024
_MORE_HEADER = "Facedown-More"


class NoAnswer(Enum):
    NO_ANSWER = "no answer"


NO_ANSWER: Final = NoAnswer.NO_ANSWER
"""A handler returns this if its caller learns of the outcome in another way."""


@dataclass
class Endpoint:
    """The handler of one call in this process, with the figures that `nats micro stats` shows for it."""

    subject: str
    handler: Callable[[Any], Awaitable[Any]]
    is_partitioned: bool
    requests: int = 0
    nanoseconds: int = 0
    errors: int = 0
    last_error: str = ""

    @property
    def name(self) -> str:
        return self.subject.rpartition(".")[2]


def is_last_part(reply: Msg) -> bool:
    return _MORE_HEADER not in (reply.headers or ())


def read_reply(parts: Sequence[Msg]) -> bytes:
    """Joins the parts of a reply. If the reply is a refusal, that is raised."""
    body = b"".join([part.data for part in parts])
    if parts and ERROR_CODE_HEADER in (parts[-1].headers or ()):
        raise Refused(**decode(body))
    return body


class Answers:
    def __init__(
        self, client: FastNatsClient, storage: Storage, spawn: Callable[[Coroutine[Any, Any, None]], object]
    ) -> None:
        self._nats = client
        self._storage = storage
        self._spawn = spawn
        self._unfinished = 0

    def start(self, endpoint: Endpoint, request: Msg) -> None:
        """Answers in a task of its own, so that one slow request holds up no other."""
        self._unfinished += 1
        self._spawn(self._answer(endpoint, request, time.perf_counter_ns()))

    async def finish(self) -> None:
        """Waits for the answers that have been started, for as long as their callers would."""
        with suppress(TimeoutError):
            async with asyncio.timeout(TIMEOUT):
                while self._unfinished:
                    await asyncio.sleep(0.01)

    async def _answer(self, endpoint: Endpoint, request: Msg, received_at: int) -> None:
        try:
            if (reply := await endpoint.handler(decode(request.data or b"{}"))) is not NO_ANSWER:
                self._send(request.reply, encode(reply))
        except NotOurs:
            # The replica that does answer will count it.
            return
        except Exception as error:
            refusal = await self._refusal_for(error, request.subject)
            # Only the code is kept: a refusal's message may tell of the caller's cards.
            endpoint.errors, endpoint.last_error = endpoint.errors + 1, f"{refusal.status}:{refusal.code}"
            headers = {ERROR_CODE_HEADER: str(refusal.status), ERROR_HEADER: refusal.code}
            self._send(request.reply, encode(refusal.problem()), headers)
        finally:
            self._unfinished -= 1
        endpoint.requests += 1
        endpoint.nanoseconds += time.perf_counter_ns() - received_at

    def _send(self, inbox: str, body: bytes, headers: dict[str, str] | None = None) -> None:
        if inbox and self._nats.is_connected:
            for start in range(0, len(body), _PART_BYTES):
                end = start + _PART_BYTES
                self._nats.send(inbox, body[start:end], headers={_MORE_HEADER: "1"} if end < len(body) else headers)

    async def _refusal_for(self, error: Exception, subject: str) -> Refused:
        if isinstance(error, Refused):
            return error
        if isinstance(error, nats.errors.TimeoutError):
            return await self._storage.unanswered()
        if isinstance(error, APIError):
            return self._storage.refused(error.description or "")
        if not isinstance(error, nats.errors.Error):
            log.error("request failed", subject=subject, exc_info=error)
        return unavailable()
