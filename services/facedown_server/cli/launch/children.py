"""Child processes that are restarted when they die, and do not outlive us."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

_PR_SET_PDEATHSIG = 1
_STOP_SECONDS = 5


class Child:
    def __init__(self, name: str, command: Sequence[str], environment: Mapping[str, str], lock: int) -> None:
        self.name = name
        self._command = command
        self._environment = {**os.environ, **environment}
        self._lock = lock
        self._pause = 0.0
        self._restart_at: float | None = None
        self._start()

    @property
    def exit_code(self) -> int | None:
        return self._process.poll()

    def restart_if_dead(self) -> None:
        """Restarts the process at once the first time, and ever more slowly if it keeps dying."""
        now = time.monotonic()
        if self.exit_code is None:
            return
        if self._restart_at is None:
            self._pause = 0 if now - self._started_at > 10 else min(5, self._pause * 2 or 0.1)
            self._restart_at = now + self._pause
            report(f"{self.name} stopped with status {self.exit_code}; restarting it")
        if now >= self._restart_at:
            self._restart_at = None
            self._start()

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def wait_or_kill(self, seconds: float) -> None:
        try:
            self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            pass_fds=[self._lock],
            # Ctrl-C goes to our whole process group, and NATS must outlive the services.
            process_group=0 if self.name == "NATS" else None,
            preexec_fn=die_with_parent,
        )


def report(news: str) -> None:
    # The output may be on the disk that is full.
    with suppress(OSError):
        print(f"facedown: {news}", file=sys.stderr)


def stop(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + _STOP_SECONDS
    for child in children:
        child.wait_or_kill(max(0, deadline - time.monotonic()))


def die_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
