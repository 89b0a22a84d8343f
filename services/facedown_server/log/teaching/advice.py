"""The stream of hints and reviewed moves. It is a cache, and a hint tells of a hand, so only the log service uses it.

A bot thinks for a time and not for a count of playouts, so its seed alone cannot settle a close choice the same way
twice. The first answer for a position is therefore kept, and every later request gets that one.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import structlog
from msgspec.json import decode, encode
from nats.js.api import StreamConfig

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.stores.optional_stream import OptionalStream
from facedown_server.stores.streams import EXPECTED_SEQUENCE, append_if, get_message

log = structlog.get_logger()

STREAM = "FACEDOWN_ADVICE"
KEPT_SECONDS = 90 * 86400
MOST_MESSAGES = 200_000
"""Past this many, the oldest make room. One takes about 250 bytes."""

_PREFIX = "facedown.advice."
_PATIENCE = 5.0
"""This lets a request of NATS fail by itself, but not a cluster's many tries at making a stream that it refuses."""
_REST_SECONDS = 30

Answer = TypeVar("Answer")


class AdviceStore:
    """If NATS refuses the stream, or its disk is full, answers are given all the same and are not kept."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        # A cache that cannot be written is no trouble to report, and the stream is made only when it is first needed.
        self._stream = OptionalStream(bus, STREAM, "keeping hints and reviews", self._create, is_written=False)
        self._rests_until = 0.0

    async def find(self, key: str) -> bytes | None:
        """Returns the answer as JSON."""
        stored = await self._if_usable(lambda: get_message(self._bus, STREAM, {"last_by_subj": _PREFIX + key}))
        return stored.data if stored else None

    async def keep(self, key: str, answer: Answer) -> Answer:
        """Returns the answer that stands, which is another if another request stored one first."""
        subject, headers = _PREFIX + key, {EXPECTED_SEQUENCE: "0"}
        is_first = await self._if_usable(lambda: append_if(self._bus, STREAM, subject, encode(answer), headers))
        if not is_first and (stored := await self.find(key)):
            answer = decode(stored)
        return answer

    async def _if_usable(self, request: Callable[[], Awaitable[Answer]]) -> Answer | None:
        """A failure takes seconds, and a reviewed move needs three requests, so the stream is then left for a while."""
        if time.monotonic() < self._rests_until:
            return None
        try:
            async with asyncio.timeout(_PATIENCE):
                await self._stream.require()
                return await request()
        except (Refused, TimeoutError) as error:
            log.warning("hints and reviews are not kept for now", stream=STREAM, cause=str(error) or "no answer")
            # An operator may have deleted the stream, since it is only a cache.
            self._stream.exists, self._rests_until = False, time.monotonic() + _REST_SECONDS
            return None

    async def _create(self) -> None:
        config = StreamConfig(name=STREAM, subjects=[_PREFIX + "*"], max_age=KEPT_SECONDS, max_msgs=MOST_MESSAGES)
        await self._bus.create_stream(config)
