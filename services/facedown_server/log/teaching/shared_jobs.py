"""Thinking about a position once, however many requests wait for it.

A client gives up on a request long before a bot counts as hung, and then asks again.
"""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, Generic, TypeVar

from facedown_server.bus.connection import Bus

Answer = TypeVar("Answer")

HELD_SECONDS = 60


class SharedJobs(Generic[Answer]):
    """An answer that `is_held` also serves for a while after its job has ended, for a client between two tries."""

    def __init__(self, bus: Bus, is_held: Callable[[Answer], bool] = lambda answer: False) -> None:
        self._bus = bus
        self._is_held = is_held
        self._jobs: dict[str, asyncio.Task[Answer]] = {}

    async def answer(self, name: str, work: Callable[[], Coroutine[Any, Any, Answer]]) -> Answer:
        if name not in self._jobs:
            self._jobs[name] = self._bus.spawn(work())
            self._jobs[name].add_done_callback(partial(self._forget, name))
        return await asyncio.shield(self._jobs[name])

    def _forget(self, name: str, job: asyncio.Task[Answer]) -> None:
        if not (job.cancelled() or job.exception()) and self._is_held(job.result()):
            job.get_loop().call_later(HELD_SECONDS, self._jobs.pop, name)
        else:
            del self._jobs[name]
