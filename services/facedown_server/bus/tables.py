"""The `tables` bucket: a summary, free of secrets, of every game that is not yet archived."""

import asyncio
import time

from nats.js.errors import KeyNotFoundError
from nats.js.kv import KeyValue
from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

from facedown.protocol.views import Summary
from facedown_server.bus.connection import Bus
from facedown_server.bus.streams import scan

BUCKET = "tables"
_PREFIX = f"$KV.{BUCKET}."
_MARKER_SECONDS = 20


class Entry(TypedDict):
    """`lonely`: it has not started, and nobody but the user who opened it has ever joined."""

    game: Summary
    removed: bool
    lonely: bool


class Tables:
    def __init__(self, bus: Bus, bucket: KeyValue) -> None:
        self._bus = bus
        self._bucket = bucket
        self._entries: dict[str, Entry] = {}
        self._sequence = 0
        self._read_at = 0.0
        self._reading = asyncio.Lock()

    @classmethod
    async def open(cls, bus: Bus) -> "Tables":
        return cls(bus, await bus.js.create_key_value(bucket=BUCKET, direct=True))

    async def get(self, game_id: str) -> Entry | None:
        try:
            entry: Entry = from_json((await self._bucket.get(game_id)).value or b"")
        except KeyNotFoundError:
            return None
        return entry

    async def put(self, entry: Entry) -> None:
        await self._bucket.put(entry["game"]["id"], to_json(entry))

    async def delete(self, game_id: str) -> None:
        await self._bucket.purge(game_id, msg_ttl=_MARKER_SECONDS)

    async def entries(self) -> list[Entry]:
        """All of them, as of now. It reads only what changed, unless a deletion's marker may have expired unseen."""
        async with self._reading:
            now = time.monotonic()
            if now - self._read_at > _MARKER_SECONDS / 2:
                self._entries, self._sequence = {}, 0
            for stored in await scan(self._bus, f"KV_{BUCKET}", _PREFIX + ">", self._sequence):
                self._sequence = stored.sequence
                if stored.data:
                    self._entries[stored.subject] = from_json(stored.data)
                else:
                    self._entries.pop(stored.subject, None)
            self._read_at = now
            return list(self._entries.values())
