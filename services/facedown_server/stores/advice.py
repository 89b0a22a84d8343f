"""The stream of hints and reviewed moves. It is a cache, and a hint tells of a hand, so only the log service uses it.

A bot thinks for a time and not for a count of playouts, so its seed alone cannot settle a close choice the same way
twice. The first answer for a position is therefore kept, and every later request gets that one.
"""

from contextlib import suppress
from typing import TypeVar

from msgspec.json import decode, encode
from nats.js.api import StreamConfig

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.stores.optional_stream import OptionalStream
from facedown_server.stores.streams import EXPECTED_SEQUENCE, append_if, get_message

STREAM = "FACEDOWN_ADVICE"
KEPT_SECONDS = 90 * 86400
MOST_MESSAGES = 200_000
"""Past this many, the oldest make room. One takes about 250 bytes."""

_PREFIX = "facedown.advice."

Answer = TypeVar("Answer")


class AdviceStore:
    """If NATS refuses the stream, or its disk is full, answers are given all the same and are not kept."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        # A cache that cannot be written is no trouble to report, and the stream is made only when it is first needed.
        self._stream = OptionalStream(bus, STREAM, "keeping hints and reviews", self._create, is_written=False)

    async def find(self, key: str) -> bytes | None:
        """Returns the answer as JSON."""
        with suppress(Refused):
            await self._stream.require()
            if stored := await get_message(self._bus, STREAM, {"last_by_subj": _PREFIX + key}):
                return stored.data
        return None

    async def keep(self, key: str, answer: Answer) -> Answer:
        """Returns the answer that stands, which is another if another request stored one first."""
        with suppress(Refused):
            await self._stream.require()
            is_first = await append_if(self._bus, STREAM, _PREFIX + key, encode(answer), {EXPECTED_SEQUENCE: "0"})
            if not is_first and (stored := await self.find(key)):
                answer = decode(stored)
        return answer

    async def _create(self) -> None:
        config = StreamConfig(name=STREAM, subjects=[_PREFIX + "*"], max_age=KEPT_SECONDS, max_msgs=MOST_MESSAGES)
        await self._bus.create_stream(config)
