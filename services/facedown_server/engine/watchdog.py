"""Stops rules that loop for ever or sleep, which would hold up every game on this engine."""

import signal
from types import FrameType

from facedown.kit.core.declarations import RulesError

MOST_SECONDS = 2
_TICK = 0.25


class _Overrun(BaseException):
    """Not an `Exception`, which the loop itself might catch."""


class Watchdog:
    """Watches the code inside `with`. It counts the ticks that arrive, so a frozen process pays for only one."""

    def __init__(self) -> None:
        self._seconds: float | None = None

    def start(self) -> None:
        signal.signal(signal.SIGALRM, self._tick)
        signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)

    def stop(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)

    def __enter__(self) -> None:
        self._seconds = 0

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._seconds = None
        if isinstance(error, _Overrun):
            cure = "Look for a loop that never ends, or a call that waits."
            raise RulesError(f"One command took over {MOST_SECONDS} s. {cure}") from error

    def _tick(self, number: int, frame: FrameType | None) -> None:
        if self._seconds is not None:
            self._seconds += _TICK
            if self._seconds > MOST_SECONDS:
                raise _Overrun


WATCHDOG = Watchdog()
"""A process has one such timer."""
