"""The `tables` bucket: a summary, free of secrets, of every game that is not yet archived."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

import structlog
from nats.js.errors import NotFoundError
from nats.js.kv import KeyValue
from pydantic_core import from_json, to_json

from facedown_server.bus.connection import Bus
from facedown_server.contracts.game_list import Entry
from facedown_server.stores import restoring
from facedown_server.stores.damage import UNREADABLE
from facedown_server.stores.streams import scan

log = structlog.get_logger()

BUCKET = "tables"
STREAM = f"KV_{BUCKET}"
_PREFIX = f"$KV.{BUCKET}."
_MARKER_SECONDS = 20


class Listed(NamedTuple):
    """`length` is that of the game's log when the entry was written."""

    entry: Entry
    length: int
    revision: int


class Tables:
    def __init__(self, bus: Bus, bucket: KeyValue) -> None:
        self._bus = bus
        self._bucket = bucket
        self._entries: dict[str, Entry] = {}
        self._sequence = 0
        self._read_at = 0.0
        self._reading = asyncio.Lock()
        self._in_doubt = False
        # A NATS that was killed can come back with entries that had been deleted, under their old sequence numbers.
        bus.on_reconnect.append(self._doubt)

    @classmethod
    async def open(cls, bus: Bus) -> "Tables":
        """Every service that stores anything starts with this, so it is what keeps them off half a restore."""
        bucket = await bus.create_bucket(BUCKET, direct=True)
        await restoring.require_finished(bus)
        return cls(bus, bucket)

    async def get(self, game_id: str) -> Listed | None:
        """Asked of the stream's leader, so it is never behind."""
        try:
            message = await self._bus.js.get_last_msg(STREAM, _PREFIX + game_id)
        except NotFoundError:
            return None
        if not message.data or message.seq is None:
            return None
        if (listed := _read(message.data, message.seq)) is None:
            # The engine makes an entry from the game's log, and will write it again.
            log.warning("an entry in the list of tables is not ours, and is deleted", game=game_id)
            await self.delete(game_id)
        return listed

    async def put(self, entry: Entry, length: int, replacing: Listed | None) -> Listed:
        """Fails if somebody else has written it meanwhile."""
        key, value = entry["game"]["id"], to_json({**entry, "length": length})
        async with self._bus.storage.writing(STREAM):
            if replacing:
                return Listed(entry, length, await self._bucket.update(key, value, replacing.revision))
            return Listed(entry, length, await self._bucket.create(key, value))

    async def delete(self, game_id: str) -> None:
        async with self._bus.storage.writing(STREAM):
            await self._bucket.purge(game_id, msg_ttl=_MARKER_SECONDS)

    async def entries(self) -> list[Entry]:
        """All of them, as of now. It reads only what changed, unless a deletion's marker may have expired unseen."""
        async with self._reading:
            now = time.monotonic()
            if self._in_doubt or now - self._read_at > _MARKER_SECONDS / 2:
                self._entries, self._sequence, self._in_doubt = {}, 0, False
            for stored in await scan(self._bus, STREAM, _PREFIX + ">", self._sequence):
                self._sequence = stored.sequence
                if listed := _read(stored.data, stored.sequence):
                    self._entries[stored.subject] = listed.entry
                else:
                    self._entries.pop(stored.subject, None)
            self._read_at = now
            return list(self._entries.values())

    def _doubt(self) -> None:
        self._in_doubt = True


def is_over(entry: Entry) -> bool:
    return bool(entry["removed"] or entry["game"]["result"])


def _read(data: bytes, revision: int) -> Listed | None:
    """None for the marker of a deletion, and for a value that is no entry."""
    with suppress(*UNREADABLE):
        stored = from_json(data)
        entry = Entry(game=stored["game"], removed=stored["removed"], lonely=stored["lonely"])
        return Listed(entry, stored.get("length", 0), revision)
    return None
