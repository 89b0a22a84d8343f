"""The time that counts against players: elapsed time less the server's own stalls, whatever the time of day does."""

import time
from typing import NamedTuple

TICK_SECONDS = 0.1
STALL_SECONDS = 0.5
_SLIP_SECONDS = 0.25


class Reading(NamedTuple):
    now: float
    stalled: float
    """The length of all stalls so far."""
    time_of_day: float

    def jump_since(self, earlier: "Reading") -> float:
        """How far the time of day has been set forwards, or backwards if negative."""
        jump = self._slip_since(earlier) - (self.stalled - earlier.stalled)
        return round(jump, 3) if abs(jump) > _SLIP_SECONDS else 0

    def has_slipped_since(self, earlier: "Reading") -> bool:
        """Whether the time of day and the stopwatch have moved apart, through a stall or a jump."""
        return abs(self._slip_since(earlier)) > _SLIP_SECONDS

    def _slip_since(self, earlier: "Reading") -> float:
        return (self.time_of_day - earlier.time_of_day) - (self.now - earlier.now)


class Stopwatch:
    """Call `tick` every `TICK_SECONDS`. A tick that is long overdue shows that the process has stood still."""

    def __init__(self) -> None:
        self._stalled = 0.0
        self._ticked_at = float("inf")

    def tick(self) -> None:
        self.now()
        self._ticked_at = time.monotonic()

    def now(self) -> float:
        elapsed = time.monotonic()
        # A stall is noticed here, not only in `tick`, because a move that waited out the stall may be handled first.
        if elapsed - self._ticked_at > STALL_SECONDS:
            self._stalled += elapsed - self._ticked_at - TICK_SECONDS
            self._ticked_at = elapsed
        return elapsed - self._stalled

    def read(self) -> Reading:
        return Reading(self.now(), self._stalled, time.time())

    def give_back(self, seconds: float) -> None:
        """Leaves out a stall that happened elsewhere on the way from the players, such as in an edge or in NATS."""
        self._stalled += seconds


STOPWATCH = Stopwatch()
"""There is only one stopwatch, because a process stalls as a whole."""
