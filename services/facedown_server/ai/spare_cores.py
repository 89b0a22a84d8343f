"""Letting hints and reviews think only on a core that no bot of a live game wants."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager


class SpareCores:
    """Hints and reviews together get at most half of the cores, since a job that has begun is not interrupted."""

    def __init__(self, cores: int) -> None:
        self._most = max(1, cores // 2)
        self._cores = cores
        self._live_bots = 0
        self._lent = 0
        self._urgent: list[asyncio.Event] = []
        self._patient: list[asyncio.Event] = []

    @contextmanager
    def live_bot(self) -> Iterator[None]:
        """Counts a bot of a live game while it waits for a worker or thinks. That bot never waits here."""
        self._live_bots += 1
        try:
            yield
        finally:
            self._live_bots -= 1
            self._lend()

    @asynccontextmanager
    async def borrow(self, deadline: float, *, urgent: bool) -> AsyncIterator[None]:
        """Waits for a core, the `urgent` first. Raises `TimeoutError` at `deadline`, which is by the loop's clock."""
        granted, queue = asyncio.Event(), self._urgent if urgent else self._patient
        queue.append(granted)
        self._lend()
        try:
            async with asyncio.timeout_at(deadline):
                await granted.wait()
            yield
        finally:
            if granted.is_set():
                self._lent -= 1
                self._lend()
            else:
                queue.remove(granted)

    def _lend(self) -> None:
        while (queue := self._urgent or self._patient) and self._lent < min(self._most, self._cores - self._live_bots):
            self._lent += 1
            queue.pop(0).set()
