"""Saying what `facedown up` is waiting for, when its start takes long."""

import os
import signal
import sys
import time
from contextlib import suppress
from types import FrameType

_FIRST_SECONDS = 5
_AGAIN_SECONDS = 10


class Waiting:
    """Reports by an alarm, which also comes during imports. A thread would not be safe, since this process forks."""

    def __init__(self, what: str) -> None:
        self.what = what
        self._since = time.monotonic()
        signal.signal(signal.SIGALRM, self._report)
        signal.setitimer(signal.ITIMER_REAL, _FIRST_SECONDS, _AGAIN_SECONDS)

    def end(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)

    def _report(self, number: int, frame: FrameType | None) -> None:
        line = f"facedown: still starting after {time.monotonic() - self._since:.0f} s; waiting for {self.what}\n"
        # `print` would raise if the alarm had interrupted another `print`.
        with suppress(OSError):
            os.write(sys.stderr.fileno(), line.encode())
