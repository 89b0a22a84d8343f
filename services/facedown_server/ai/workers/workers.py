"""Starting workers when they are needed, letting them share what they load, and ending them when they are idle.

Every worker is forked from one of two processes that run no jobs. The launcher has loaded nothing. The template has run
the `warm_up` of built-in games, so its forks share Numba and the compiled code. An added game's `warm_up` may start a
thread or a program, which a fork would not have, so each worker runs that for itself.
"""

import asyncio
import math
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import structlog

from facedown.games.catalog import built_in_games
from facedown.kit import Game
from facedown_server.ai.workers import bot_jobs
from facedown_server.ai.workers.job_limits import Fault
from facedown_server.ai.workers.process import WorkerDied, WorkerProcess
from facedown_server.runtime.machine import spare_memory

log = structlog.get_logger()

Answer = TypeVar("Answer")

IDLE_SECONDS = 180
_ROOM_FOR_A_WORKER = 64 << 20
_FUNCTIONS_A_PROCESS = (*[2] * 40, math.inf)
"""The last process has no limit, and is kept: it is reached if what was compiled is not found on disk again."""


@dataclass(eq=False)
class _Worker:
    process: WorkerProcess
    prepared: set[str] = field(default_factory=set)
    """The kinds whose `warm_up` has run in it, or before it was forked."""
    template: "_Worker | None" = None
    used_at: float = field(default_factory=time.monotonic)


class Workers:
    def __init__(self, launcher: WorkerProcess, files: Sequence[Path], games: Mapping[str, Game]) -> None:
        self._launcher = launcher
        self._files = tuple(files)
        slow = {kind for kind, game in games.items() if game.warm_up}
        # On macOS, NumPy uses a system library that may hang in a fork.
        self._shared = {kind for kind in slow if games[kind] is built_in_games().get(kind) and sys.platform == "linux"}
        self._unshared = slow - self._shared
        self._template: _Worker | None = None
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._one_is_free = asyncio.Event()
        self._preparing: dict[str, asyncio.Task[bool]] = {}
        self._was_prepared: set[str] = set()
        self._changing_template = asyncio.Lock()

    async def run(self, job: Callable[..., Answer], *arguments: Any, prepared_for: str | None = None) -> Answer:
        """Calls `job` with the game files and `arguments`. Raises `Fault` or `WorkerDied`.

        A job that needs a game's `warm_up` must call `bot_jobs.prepare` itself. It gets a worker in which that has
        run, if there is one.
        """
        worker = await self._take(prepared_for)
        try:
            answer = await worker.process.run(partial(job, self._files, *arguments))
        except (WorkerDied, asyncio.CancelledError):
            worker.process.end()
            raise
        finally:
            self._give_back(worker)
        if prepared_for:
            worker.prepared.add(prepared_for)
        return answer

    def is_prepared(self, kind: str) -> bool:
        if kind in self._shared:
            return self._template is not None and kind in self._template.prepared
        return any(kind in worker.prepared for worker in (*self._idle, *self._busy))

    def was_prepared(self, kind: str) -> bool:
        return kind in self._was_prepared

    def prepare(self, kind: str) -> asyncio.Task[bool]:
        """Warms up a game's bots, in one process only. The task tells whether that worked."""
        task = self._preparing.get(kind)
        if task is None or (task.done() and not (task.result() and self.is_prepared(kind))):
            task = self._preparing[kind] = asyncio.create_task(self._prepare(kind))
        return task

    async def end_idle(self, seconds: float = IDLE_SECONDS) -> None:
        long_ago = time.monotonic() - seconds
        if self._template and self._template.used_at <= long_ago:
            self._set_template(None)
        self._end_those(lambda worker: worker.used_at <= long_ago)

    async def _prepare(self, kind: str) -> bool:
        try:
            if kind in self._shared:
                await self._add_to_template(kind)
            else:
                await self.run(bot_jobs.prepare, kind, prepared_for=kind)
        except (Fault, WorkerDied, OSError) as error:
            log.warning("a game's warm_up failed", kind=kind, cause=str(error) or "its process died, or it hung")
            return False
        self._was_prepared.add(kind)
        return True

    async def _add_to_template(self, kind: str) -> None:
        """A fork of the template warms up and takes its place, so that workers can be forked meanwhile.

        A fork that had to compile is dropped with the compiler's memory, and the next goes on from what is on disk.
        Only one game is compiled at a time, also for the sake of memory.
        """
        async with self._changing_template:
            self._end_those(self._is_replaceable)
            for most in _FUNCTIONS_A_PROCESS:
                successor = self._fork()
                try:
                    has_compiled = await successor.process.run(partial(bot_jobs.prepare_built_in, kind, most))
                    if most == math.inf or not has_compiled:
                        # A fork maps a library's code only as it runs it. So this one lets go of the compiler's,
                        # which the kernel would otherwise keep in preference to other cached files.
                        self._set_template(_Worker(successor.process.fork(), successor.prepared | {kind}))
                        return
                finally:
                    successor.process.end()

    def _set_template(self, template: _Worker | None) -> None:
        if self._template:
            self._template.process.end()
        self._template = template
        self._end_those(self._is_outdated)

    def _is_replaceable(self, worker: _Worker) -> bool:
        """Whether a new fork would be as good, since no added game's `warm_up` has run in this one."""
        return not worker.prepared & self._unshared

    def _is_outdated(self, worker: _Worker) -> bool:
        """A fork of an earlier template holds on to that template's memory."""
        return worker.template is not self._template and self._is_replaceable(worker)

    def _end_those(self, is_spent: Callable[[_Worker], bool]) -> None:
        for worker in [each for each in self._idle if is_spent(each)]:
            self._idle.remove(worker)
            worker.process.end()

    async def _take(self, kind: str | None) -> _Worker:
        """While memory is short, a job waits for a running worker, but never for an empty pool."""
        while not (worker := self._idle_worker(kind)):
            if not self._busy or spare_memory() > _ROOM_FOR_A_WORKER:
                worker = self._fork()
                break
            self._one_is_free.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._one_is_free.wait(), 1)
        if self._template and kind in self._shared:
            self._template.used_at = time.monotonic()
        self._busy.add(worker)
        return worker

    def _idle_worker(self, kind: str | None) -> _Worker | None:
        """The one that was used last is taken first, so that those which are not needed become idle."""
        self._end_those(lambda worker: not worker.process.is_alive)
        fitting = [worker for worker in self._idle if kind in worker.prepared]
        if not fitting and kind not in self._shared:
            fitting = self._idle
        if not fitting:
            return None
        self._idle.remove(worker := fitting[-1])
        return worker

    def _give_back(self, worker: _Worker) -> None:
        self._busy.remove(worker)
        worker.used_at = time.monotonic()
        self._idle.append(worker)
        self._end_those(lambda each: self._is_outdated(each) or not each.process.is_alive)
        self._one_is_free.set()

    def _fork(self) -> _Worker:
        if self._template and not self._template.process.is_alive:
            self._set_template(None)
        if self._template:
            return _Worker(self._template.process.fork(), set(self._template.prepared), self._template)
        if not self._launcher.is_alive:
            self._launcher.end()
            self._launcher = WorkerProcess.first()
        return _Worker(self._launcher.fork())
