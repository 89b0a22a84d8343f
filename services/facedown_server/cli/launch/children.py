"""Child processes that are restarted when they die, and do not outlive us."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Protocol

from facedown_server.cli.reporting import report
from facedown_server.runtime.forking import die_with_parent

_STOP_SECONDS = 5


class Process(Protocol):
    """What a program that we have started and a fork of ours have in common."""

    def poll(self) -> int | None: ...

    def send_signal(self, number: int, /) -> None: ...


class Fork:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._exit_code: int | None = None

    def poll(self) -> int | None:
        if self._exit_code is None:
            ended, status = os.waitpid(self._pid, os.WNOHANG)
            self._exit_code = os.waitstatus_to_exitcode(status) if ended else None
        return self._exit_code

    def send_signal(self, number: int, /) -> None:
        if self.poll() is None:
            os.kill(self._pid, number)


def start_program(
    command: Sequence[str], environment: Mapping[str, str], lock: int, *, own_group: bool = False
) -> Process:
    return subprocess.Popen(
        command,
        env={**os.environ, **environment},
        stdin=subprocess.DEVNULL,
        pass_fds=[lock],
        process_group=0 if own_group else None,
        preexec_fn=die_with_parent,
    )


class Child:
    def __init__(self, name: str, start: Callable[[], Process]) -> None:
        self.name = name
        self._start_process = start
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
            try:
                self._start()
            except OSError as error:
                report(f"cannot start {self.name} now: {error.strerror}")

    def ask_to_stop(self) -> None:
        self._process.send_signal(signal.SIGTERM)

    def wait_or_kill(self, deadline: float) -> None:
        while self.exit_code is None:
            if time.monotonic() > deadline:
                self._process.send_signal(signal.SIGKILL)
            time.sleep(0.01)

    def _start(self) -> None:
        self._started_at = time.monotonic()
        self._process = self._start_process()


def nats_child(command: Sequence[str], environment: Mapping[str, str], lock: int) -> Child:
    # Ctrl-C goes to our whole process group, and NATS must outlive the services.
    return Child("NATS", partial(start_program, command, environment, lock, own_group=True))


def stop(children: Sequence[Child]) -> None:
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + _STOP_SECONDS
    for child in children:
        child.wait_or_kill(deadline)
