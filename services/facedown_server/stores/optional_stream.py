"""A stream that games can do without. Under older rights NATS refuses it, and a service must start all the same."""

from collections.abc import Awaitable, Callable

import nats.errors
import structlog

from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable

log = structlog.get_logger()


class OptionalStream:
    """`purpose` is the word for what the stream is needed for, in the operator's log."""

    def __init__(
        self, bus: Bus, name: str, purpose: str, create: Callable[[], Awaitable[None]], *, is_written: bool = True
    ) -> None:
        self.exists = False
        self._bus = bus
        self._name = name
        self._purpose = purpose
        self._create = create
        self._is_written = is_written
        self._has_warned = False

    async def require(self) -> None:
        if self.exists:
            return
        try:
            await self._create()
        except nats.errors.Error as error:
            if not self._has_warned:
                self._has_warned = True
                event = f"{self._purpose} is unavailable, as NATS has not made its stream"
                log.warning(event, stream=self._name, error=str(error))
            raise unavailable() from error
        self.exists = True
        if self._is_written:
            self._bus.storage.writes_to(self._name)
