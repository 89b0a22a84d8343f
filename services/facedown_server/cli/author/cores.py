"""Playing many games on every core, with a progress bar.

Each worker has a pipe of its own. The standard pools share one, and can hang for good when a busy worker is ended.
"""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from multiprocessing import Pipe, get_context, parent_process
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import track

from facedown_server.bus.errors import StartupError
from facedown_server.runtime.machine import usable_cores

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


@contextmanager
def on_every_core(work: Callable[[Job], Outcome], jobs: Sequence[Job]) -> Iterator[Iterable[Outcome]]:
    """The outcomes, or the exceptions, come in the order of the jobs. Leaving early ends the rest."""
    console = Console(stderr=True)
    with ExitStack() as workers:
        pipes = [workers.enter_context(_worker(work)) for _ in range(min(len(jobs), usable_cores()))]
        outcomes = _in_order(pipes, jobs)
        yield track(outcomes, "Playing", len(jobs), console=console, transient=True, disable=not console.is_terminal)


@contextmanager
def _worker(work: Callable[[Any], Any]) -> Iterator[Connection]:
    ours, theirs = Pipe()
    # A fork has the game loaded already. From Python 3.14 on, it is no longer Linux's default.
    context = get_context("fork") if sys.platform == "linux" else get_context("spawn")
    process = context.Process(target=_serve, args=(work, theirs))
    process.start()
    theirs.close()
    try:
        yield ours
    finally:
        process.kill()
        process.join()
        ours.close()


def _in_order(idle: list[Connection], jobs: Sequence[Any]) -> Iterator[Any]:
    waiting = enumerate(jobs)
    busy: dict[Connection, int] = {}
    done: dict[int, tuple[Any, Exception | None]] = {}
    for due in range(len(jobs)):
        while due not in done:
            for pipe, (number, job) in zip(idle, waiting, strict=False):
                pipe.send(job)
                busy[pipe] = number
            ready = wait(list(busy))
            idle = [pipe for pipe in busy if pipe in ready]
            try:
                done.update((busy.pop(pipe), pipe.recv()) for pipe in idle)
            except EOFError:
                raise StartupError("The code of a game or a bot ended the process that ran it.") from None
        outcome, error = done.pop(due)
        if error:
            raise error
        yield outcome


def _serve(work: Callable[[Any], Any], pipe: Connection) -> None:
    # Ctrl-C is left to the parent, which ends the workers on its way out.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = parent_process()
    assert parent
    while parent.sentinel not in wait([pipe, parent.sentinel]):
        try:
            reply: tuple[Any, Exception | None] = work(pipe.recv()), None
        except Exception as error:
            reply = None, error
        # What a bot printed would be lost with the process.
        sys.stdout.flush()
        pipe.send(reply)
