"""Starting a process as a copy of this one. The two share the memory of all that is already imported."""

import ctypes
import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable, Collection
from contextlib import suppress

if sys.platform == "linux":
    from setproctitle import setproctitle

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_HANDLED_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGALRM, signal.SIGCHLD)


def fork(title: str, work: Callable[[], int], keep: Collection[int] = ()) -> int:
    """Returns the id of a process that runs `work` and exits with its result. On Linux, `ps` shows it as `title`.

    Of our descriptors, the copy has only standard output, standard error and those to `keep`.
    """
    _flush()
    # A collection writes to every object that it looks at, and a page that is written is no longer shared.
    gc.freeze()
    # A signal that came before the copy had put its handlers back would run one of ours.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _HANDLED_SIGNALS)
    try:
        if pid := os.fork():
            return pid
        status = 1
        try:
            _forget_parent(title, keep)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            status = work()
        except BaseException:
            traceback.print_exc()
        finally:
            _flush()
            # Returning or raising would go on with the parent's work.
            os._exit(status)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def point_at_nothing(descriptors: Collection[int]) -> None:
    """Unlike closing, this keeps the numbers taken, so an object that still holds one cannot reach a newer file."""
    with open(os.devnull, "r+b") as nothing:
        for descriptor in set(descriptors) - {nothing.fileno()}:
            os.dup2(nothing.fileno(), descriptor, inheritable=descriptor <= 2)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def adopt_orphans() -> None:
    """A descendant whose parent ends becomes our child, and so stays in our tree of processes."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)


def _forget_parent(title: str, keep: Collection[int]) -> None:
    signal.set_wakeup_fd(-1)
    for number in _HANDLED_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    point_at_nothing(set(map(int, os.listdir("/dev/fd"))) - {1, 2, *keep})
    if sys.platform == "linux":
        setproctitle(title)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, value)


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        # The output may be on a disk that is full.
        with suppress(OSError, ValueError):
            stream.flush()
