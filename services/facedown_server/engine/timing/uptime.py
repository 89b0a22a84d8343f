"""The uptime clock: the seconds in which players could reach the server and have a move stored, ever.

The deadlines of slow games go by it. An outage therefore puts off all of them by its own length, and no sleeping game
has to be woken for that. The engines share one stored reading: each takes it if it is ahead, and writes its own.
"""

import time
from math import inf

from facedown_server.bus.connection import Bus
from facedown_server.contracts.notices import EDGE_HEARTBEAT_SECONDS
from facedown_server.engine.timing.presence import Presence
from facedown_server.engine.timing.stopwatch import STALL_SECONDS, STOPWATCH
from facedown_server.stores import uptime

SHARE_SECONDS = 1.0


class Uptime:
    """Call `now` at every tick, and `share` every `SHARE_SECONDS`."""

    def __init__(self, bus: Bus, presence: Presence) -> None:
        self.is_needed = False
        """Whether there are slow games. Without any, the clock only follows the stored one, and writes nothing."""
        self._bus = bus
        self._presence = presence
        self._seconds = 0.0
        self._read_at = self._shared_at = -inf

    def now(self) -> float:
        at = time.monotonic()
        if at - self._read_at < STALL_SECONDS and self._is_running(at):
            self._seconds += at - self._read_at
        self._read_at = at
        return self._seconds

    def catch_up(self, seconds: float) -> None:
        """Takes a reading that was stored earlier, or by another engine, if it is ahead."""
        self._seconds = max(self.now(), seconds)

    async def share(self) -> None:
        self.catch_up(await uptime.read(self._bus))
        if self._bus.storage.stuck:
            # Only a probe shows that a stream takes writes again.
            await self._bus.storage.troubles()
        if self.is_needed:
            await uptime.write(self._bus, self._seconds)
        self._shared_at = time.monotonic()

    def _is_running(self, at: float) -> bool:
        """It does not wait until an edge counts as dead, since the players would be charged those seconds."""
        return (
            self.is_needed
            and at - self._shared_at < 2 * SHARE_SECONDS
            and not self._bus.storage.stuck
            and self._presence.heard_at > STOPWATCH.now() - EDGE_HEARTBEAT_SECONDS - STALL_SECONDS
        )
