"""One worker process, from both ends of its socket.

A message is a length and a pickle. The service sends a job and gets its outcome. Or it sends a socket, with no pickle,
and the worker forks another worker that serves that socket. A worker ends when its socket is closed.
"""

import asyncio
import os
import pickle
import signal
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from facedown.kit.rules.tracebacks import describe_error
from facedown_server.ai.workers.job_limits import Fault
from facedown_server.runtime.forking import adopt_orphans, fork, point_at_nothing

Answer = TypeVar("Answer")

_LENGTH = struct.Struct("!Q")
_NICENESS = 5
"""People's moves go first."""


class WorkerDied(Exception):
    """The process crashed, or its alarm ended it."""


class WorkerProcess:
    def __init__(self, connection: socket.socket) -> None:
        connection.setblocking(False)
        self._connection = connection

    @classmethod
    def first(cls) -> "WorkerProcess":
        """Forks the service. This worker is to run no job; all others descend from it, and end when it does."""
        ours, theirs = socket.socketpair()
        with theirs:
            fork("facedown worker launcher", partial(_lead, theirs), keep=[theirs.fileno()])
        return cls(ours)

    def fork(self) -> "WorkerProcess":
        """If this process has died, so has the new one. This process must not be running a job."""
        ours, theirs = socket.socketpair()
        with theirs, suppress(OSError):
            socket.send_fds(self._connection, [_LENGTH.pack(0)], [theirs.fileno()])
        return WorkerProcess(ours)

    @property
    def is_alive(self) -> bool:
        try:
            return bool(self._connection.recv(1, socket.MSG_PEEK))
        except OSError as error:
            return isinstance(error, BlockingIOError)

    async def run(self, job: Callable[[], Answer]) -> Answer:
        """Raises the job's `Fault`, or `WorkerDied`."""
        try:
            await asyncio.get_running_loop().sock_sendall(self._connection, _message(job))
            [length] = _LENGTH.unpack(await self._receive(_LENGTH.size))
            outcome: Answer | Fault = pickle.loads(await self._receive(length))
        except OSError:
            raise WorkerDied from None
        if isinstance(outcome, Fault):
            raise outcome
        return outcome

    def end(self) -> None:
        self._connection.close()

    async def _receive(self, length: int) -> bytes:
        received = b""
        while len(received) < length:
            if not (more := await asyncio.get_running_loop().sock_recv(self._connection, length - len(received))):
                raise WorkerDied
            received += more
        return received


def _message(content: object) -> bytes:
    pickled = pickle.dumps(content)
    return _LENGTH.pack(len(pickled)) + pickled


def _lead(connection: socket.socket) -> int:
    # A group of their own keeps Ctrl-C from the workers, and lets one signal end them all, also those that hang.
    os.setpgid(0, 0)
    adopt_orphans()
    os.nice(_NICENESS)
    # What a bot prints could be its cards, which no log may hold.
    point_at_nothing([1, 2])
    # A worker is there for one core. NumPy would start a thread for each, with its own buffers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return _serve(connection)
    finally:
        os.killpg(0, signal.SIGKILL)


def _work(connection: socket.socket) -> int:
    if sys.platform == "linux":
        # If memory runs out all the same, the kernel should end a worker, and not NATS or a service.
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
    # Python seeds its own generator again in a fork. NumPy does not, so every worker would draw the same numbers.
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()
    return _serve(connection)


def _serve(connection: socket.socket) -> int:
    connection.setblocking(True)
    while True:
        header, descriptors, _, _ = socket.recv_fds(connection, _LENGTH.size, 1)
        if not header:
            return 0
        if descriptors:
            # The kernel then reaps the children.
            signal.signal(signal.SIGCHLD, signal.SIG_IGN)
            with socket.socket(fileno=descriptors[0]) as childs, suppress(OSError):
                childs.set_inheritable(False)
                fork("facedown worker", partial(_work, childs), keep=descriptors)
        else:
            [length] = _LENGTH.unpack(header)
            connection.sendall(_outcome_of(connection.recv(length, socket.MSG_WAITALL)))


def _outcome_of(pickled: bytes) -> bytes:
    try:
        job: Callable[[], Any] = pickle.loads(pickled)
        return _message(job())
    except Fault as fault:
        return _message(fault)
    except Exception as error:
        return _message(Fault(describe_error(error)))
