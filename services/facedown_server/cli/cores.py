"""Playing many games on every core, with a progress bar."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from multiprocessing import Pool
from typing import TypeVar

from rich.console import Console
from rich.progress import track

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")


@contextmanager
def on_every_core(work: Callable[[Job], Outcome], jobs: Sequence[Job]) -> Iterator[Iterable[Outcome]]:
    """The outcomes come in the order of the jobs. Leaving early ends the rest."""
    console = Console(stderr=True)
    # The workers leave Ctrl-C to this process, which ends them on its way out.
    with Pool(min(len(jobs), os.cpu_count() or 1), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        outcomes = pool.imap(work, jobs)
        yield track(outcomes, "Playing", len(jobs), console=console, transient=True, disable=not console.is_terminal)
