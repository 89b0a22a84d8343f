"""A service's own copy of the keys in a bucket that share a prefix, for listing and searching them."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Generic, TypeVar

from facedown_server.bus.connection import Bus
from facedown_server.stores.damage import UNREADABLE
from facedown_server.stores.streams import get_message

T = TypeVar("T")


class BucketMirror(Generic[T]):
    """`keep` gives what to hold of a value. A value on which it fails, as on that of a deletion, is left out."""

    def __init__(self, bus: Bus, bucket: str, prefix: str, keep: Callable[[bytes], T]) -> None:
        self.revision = 0
        """That of the newest write that has been read."""
        self._bus = bus
        self._stream = f"KV_{bucket}"
        self._prefix = f"$KV.{bucket}.{prefix}"
        self._keep = keep
        self._kept: dict[str, T] = {}
        self._reading = asyncio.Lock()
        self._is_stale = False
        # After a power cut, NATS may give the revisions that it has lost to other writes.
        bus.on_reconnect.append(self._mark_stale)

    async def read(self) -> Mapping[str, T]:
        """Reads the writes since the last call, one at a time. In batches, they could come from an old replica."""
        async with self._reading:
            if self._is_stale:
                self._kept, self.revision, self._is_stale = {}, 0, False
            while stored := await get_message(
                self._bus, self._stream, {"seq": self.revision + 1, "next_by_subj": self._prefix + "*"}
            ):
                self.revision, key = stored.sequence, stored.subject.removeprefix(self._prefix)
                self._kept.pop(key, None)
                with suppress(*UNREADABLE):
                    self._kept[key] = self._keep(stored.data)
        return self._kept

    def _mark_stale(self) -> None:
        self._is_stale = True
