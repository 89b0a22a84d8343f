"""Letting the requests of a burst share their trips to NATS."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class SharedReads(Generic[T]):
    """A caller gets the result of a read that began after it asked, so the result is as new as its own would be."""

    def __init__(self, read: Callable[[], Awaitable[T]]) -> None:
        self._read = read
        self._reading = asyncio.Lock()
        self._next: asyncio.Task[T] | None = None

    async def read(self) -> T:
        if self._next is None:
            self._next = asyncio.create_task(self._read_in_turn())
        return await asyncio.shield(self._next)

    async def _read_in_turn(self) -> T:
        async with self._reading:
            self._next = None
            return await self._read()
