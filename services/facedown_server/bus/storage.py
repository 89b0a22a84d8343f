"""Whether NATS can store what this service writes, and if not, why.

Once a write has failed on its disk, a stream leaves every later write unanswered until NATS is restarted. It still
serves reads, so nothing looks wrong. Only a purge is answered with the error, so we ask for one that matches nothing.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import nats.errors
import structlog
from msgspec.json import decode, encode

from facedown.protocol.errors import Refused
from facedown_server.bus.errors import unavailable
from facedown_server.bus.exchanges import Exchanges
from facedown_server.bus.troubles import Trouble

log = structlog.get_logger()

_PURGE_NOTHING = encode({"filter": "facedown.nothing"})
_PURGE_FAILED = 10051
_PROBE_SECONDS = 2
_LIMIT_SECONDS = 5
"""Only a write shows that a limit has been reached, so its refusal counts for this long."""

_NO_ROOM = ("no space", "insufficient", "exceeded")

_STORAGE_FULL = "The server's storage is full, so nothing can be saved until its operator makes room."


def refusal_for(error: str) -> Refused:
    """What to tell a player. NATS has one code for every failure to store, so only its words tell a lack of room."""
    # `retry_after` marks an outage that lasts, which the web app shows instead of retrying in silence.
    return Refused(_STORAGE_FULL, "UNAVAILABLE", retry_after=1) if _means_no_room(error) else unavailable()


def _means_no_room(error: str) -> bool:
    return any(words in error for words in _NO_ROOM)


class Storage:
    def __init__(self, exchanges: Exchanges) -> None:
        self.stuck: dict[str, str] = {}
        """NATS's error for each stream that took no writes when it was last asked."""
        self._exchanges = exchanges
        self._streams: set[str] = set()
        self._limit_error = ""
        self._limit_counts_until = 0.0

    def writes_to(self, *streams: str) -> None:
        self._streams.update(streams)

    def refused(self, error: str) -> Refused:
        """Takes note of the error that NATS answered a write with, and gives the refusal for the player."""
        if _means_no_room(error):
            if time.monotonic() > self._limit_counts_until:
                log.error("NATS has no room for a write", error=error)
            self._limit_error, self._limit_counts_until = error, time.monotonic() + _LIMIT_SECONDS
        return refusal_for(error)

    async def unanswered(self) -> Refused:
        """The refusal for a write that NATS did not answer."""
        await self.troubles()
        return refusal_for(" ".join(self.stuck.values()))

    async def require_writable(self, stream: str) -> None:
        await self._probe(stream)
        if stream in self.stuck:
            raise refusal_for(self.stuck[stream])

    @asynccontextmanager
    async def writing(self, stream: str) -> AsyncIterator[None]:
        """Goes around a write through nats-py, so that only the first write to a stuck stream waits for its timeout."""
        if stream in self.stuck:
            await self.require_writable(stream)
        try:
            yield
        except nats.errors.TimeoutError:
            with suppress(Refused):
                await self._probe(stream)
            raise

    async def troubles(self) -> list[Trouble]:
        found = await asyncio.gather(*map(self._trouble_of, sorted(self._streams)))
        if time.monotonic() < self._limit_counts_until:
            found.append(Trouble(kind="storage", text=f"NATS has reached a limit of its storage: {self._limit_error}."))
        return [trouble for trouble in found if trouble]

    async def _trouble_of(self, stream: str) -> Trouble | None:
        try:
            await self._probe(stream)
        except Refused:
            return Trouble(kind="storage", text=f"The stream {stream} does not answer.")
        if stream not in self.stuck:
            return None
        cure = "Make room. NATS must then be restarted, which `facedown up` does by itself."
        return Trouble(kind="stuck", text=f"NATS cannot write to {stream}: {self.stuck[stream]}. {cure}")

    async def _probe(self, stream: str) -> None:
        subject = f"$JS.API.STREAM.PURGE.{stream}"
        [reply] = await self._exchanges.exchange(subject, _PURGE_NOTHING, timeout=_PROBE_SECONDS)
        error = decode(reply.data).get("error")
        if error is None:
            if self.stuck.pop(stream, None):
                log.info("NATS can write again", stream=stream)
        elif error.get("err_code") != _PURGE_FAILED:
            raise unavailable()
        elif stream not in self.stuck:
            self.stuck[stream] = error["description"]
            log.error("NATS cannot write", stream=stream, error=error["description"])
