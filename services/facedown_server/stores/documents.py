"""JSON documents in a bucket that games can do without. A conditional write settles any race between replicas."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from msgspec.json import decode, encode

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts.buckets import BUCKETS
from facedown_server.stores.damage import UNREADABLE
from facedown_server.stores.optional_stream import OptionalStream
from facedown_server.stores.streams import EXPECTED_SEQUENCE, append_if, get_message

T = TypeVar("T")

_ATTEMPTS = 30
_ASK_AGAIN_SECONDS = 60


class OptionalBucket(OptionalStream):
    def __init__(self, bus: Bus, name: str, purpose: str, *, is_written: bool = True) -> None:
        async def create() -> None:
            await bus.create_bucket(name, ttl=BUCKETS[name])

        super().__init__(bus, f"KV_{name}", purpose, create, is_written=is_written)
        self.bucket_name = name

    async def open(self) -> None:
        """If NATS refuses the bucket, it is asked again every minute, in case the operator has added the rights."""
        with suppress(Refused):
            await self.require()
        asyncio.get_running_loop().call_later(_ASK_AGAIN_SECONDS, self._bus.every, _ASK_AGAIN_SECONDS, self.require)


class Stored(NamedTuple, Generic[T]):
    """`document` is None if there is none. `revision` is what a write must expect."""

    document: T | None
    revision: int


class Documents(Generic[T]):
    """The documents whose keys are `<folder>.<id>`. Every read asks the stream's leader, so none is out of date."""

    def __init__(self, bus: Bus, bucket: OptionalBucket, folder: str) -> None:
        self._bus = bus
        self._bucket = bucket
        self._stream = f"KV_{bucket.bucket_name}"
        self._prefix = f"$KV.{bucket.bucket_name}.{folder}."
        self._copies: dict[str, T] = {}
        self._revision = 0
        self._reading = asyncio.Lock()
        self._is_stale = False
        # After a power cut, NATS may give the revisions that it has lost to other writes.
        bus.on_reconnect.append(self._mark_stale)

    async def get(self, key: str) -> T | None:
        return (await self.read(key)).document

    async def read(self, key: str) -> Stored[T]:
        await self._bucket.require()
        stored = await get_message(self._bus, self._stream, {"last_by_subj": self._prefix + key})
        return Stored(self._parse(stored.data), stored.sequence) if stored else Stored(None, 0)

    async def write(self, key: str, document: T | None, revision: int) -> int | None:
        """Returns the new revision, or None if another write came first. Writing None deletes the document."""
        await self._bucket.require()
        body = b"" if document is None else encode(document)
        return await append_if(self._bus, self._stream, self._prefix + key, body, {EXPECTED_SEQUENCE: str(revision)})

    async def edit(self, key: str, change: Callable[[T | None], T | None]) -> T | None:
        """Stores what `change` returns. It may alter its argument, and runs again if another write came first."""
        for _ in range(_ATTEMPTS):
            document, revision = await self.read(key)
            before = encode(document)
            document = change(document)
            if encode(document) == before or await self.write(key, document, revision):
                return document
        raise unavailable()

    async def put(self, key: str, document: T | None) -> None:
        await self.edit(key, lambda _: document)

    async def all(self) -> Mapping[str, T]:
        """Copies in memory, which must not be changed. Each call reads only what has been written since the last."""
        if not self._bucket.exists:
            return {}
        async with self._reading:
            if self._is_stale:
                self._copies, self._revision, self._is_stale = {}, 0, False
            while stored := await get_message(
                self._bus, self._stream, {"seq": self._revision + 1, "next_by_subj": self._prefix + "*"}
            ):
                self._revision, key = stored.sequence, stored.subject.removeprefix(self._prefix)
                if (document := self._parse(stored.data)) is None:
                    self._copies.pop(key, None)
                else:
                    self._copies[key] = document
        return self._copies

    def _parse(self, data: bytes) -> T | None:
        with suppress(*UNREADABLE):
            document: T = decode(data)
            return document
        return None

    def _mark_stale(self) -> None:
        self._is_stale = True
