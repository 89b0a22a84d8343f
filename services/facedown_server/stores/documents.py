"""JSON documents in a bucket that games can do without. A conditional write settles any race between replicas."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from msgspec.json import decode, encode
from nats.js.errors import APIError, ServiceUnavailableError

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts.buckets import BUCKETS
from facedown_server.stores.bucket_mirror import BucketMirror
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
        """A bucket that NATS refuses counts as empty, and is asked for every minute, in case the rights have changed.

        If NATS merely does not answer, the bucket may well have keys, so the service does not start.
        """
        try:
            await self.require()
        except Refused as refusal:
            error = refusal.__cause__
            is_refused = isinstance(error, APIError) and not isinstance(error, ServiceUnavailableError)
            if error and not (is_refused or self._bus.is_forbidden(f"$JS.API.STREAM.CREATE.KV_{self.bucket_name}")):
                raise error from None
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
        self._mirror: BucketMirror[T] = BucketMirror(bus, bucket.bucket_name, f"{folder}.", decode)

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

    async def alter(self, key: str, change: Callable[[T], None]) -> T | None:
        """As `edit`, for a `change` that works in place. If there is no such document, it is not called."""

        def changed(document: T | None) -> T | None:
            if document is not None:
                change(document)
            return document

        return await self.edit(key, changed)

    async def put(self, key: str, document: T | None) -> None:
        await self.edit(key, lambda _: document)

    async def all(self) -> Mapping[str, T]:
        """Copies in memory, which must not be changed. Each call reads only what has been written since the last."""
        return await self._mirror.read() if self._bucket.exists else {}

    def _parse(self, data: bytes) -> T | None:
        with suppress(*UNREADABLE):
            document: T = decode(data)
            return document
        return None
