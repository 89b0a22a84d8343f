"""A service's own copy of as much of the `tables` bucket as it needs."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from facedown_server.bus.connection import Bus
from facedown_server.contracts.game_list import Entry
from facedown_server.stores.tables import MARKER_SECONDS, Tables

T = TypeVar("T")

REFRESH_SECONDS = MARKER_SECONDS / 5
"""A mirror that is refreshed this often never has to read the whole bucket again."""


class TableMirror(Generic[T]):
    """`keep` gives what to hold of an entry, or None. There may be very many slow games, so it should be little."""

    def __init__(self, bus: Bus, tables: Tables, keep: Callable[[Entry], T | None]) -> None:
        self._tables = tables
        self._keep = keep
        self._kept: dict[str, T] = {}
        self._revision = 0
        self._read_at = 0.0
        self._reading = asyncio.Lock()
        self._is_stale = False
        # A NATS that was killed can come back with entries that had been deleted, under their old sequence numbers.
        bus.on_reconnect.append(self._mark_stale)

    async def values(self) -> list[T]:
        return list((await self.by_id()).values())

    async def by_id(self) -> Mapping[str, T]:
        """Not a copy, so it can change at any `await`."""
        await self.refresh()
        return self._kept

    async def refresh(self) -> None:
        """Reads only the changes, unless the marker of a deletion may have expired unseen."""
        async with self._reading:
            if self._is_stale or time.monotonic() - self._read_at > MARKER_SECONDS / 2:
                self._kept, self._revision, self._is_stale = {}, 0, False
            async for revision, game_id, stored in self._tables.changes(self._revision):
                self._revision = revision
                if stored and (kept := self._keep(stored.entry)) is not None:
                    self._kept[game_id] = kept
                else:
                    self._kept.pop(game_id, None)
            self._read_at = time.monotonic()

    def _mark_stale(self) -> None:
        self._is_stale = True
