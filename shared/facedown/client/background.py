"""A task that reads a socket, and waiting for what it brings."""

import asyncio
from collections.abc import Callable, Coroutine


class Background:
    """The work ends only with an error, which is then raised in whoever waits."""

    def __init__(self) -> None:
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def start(self, work: Coroutine[None, None, None], is_ready: Callable[[], object]) -> None:
        self._task = asyncio.create_task(work)
        self._task.add_done_callback(lambda _: self._changed.set())
        try:
            await self.until(is_ready)
        except BaseException:
            self._task.cancel()
            raise

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    def note_change(self) -> None:
        self._changed.set()

    async def until(self, condition: Callable[[], object]) -> None:
        if self._task is None:
            raise RuntimeError("The socket is not open. Use follow() or notices() in `async with`.")
        while not condition():
            if self._task.done():
                self._task.result()
            self._changed.clear()
            await self._changed.wait()
