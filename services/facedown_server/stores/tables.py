"""The `tables` bucket: a summary, free of secrets, of every game that is not yet archived."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple, NotRequired

import structlog
from nats.js.errors import NotFoundError
from nats.js.kv import KeyValue
from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

from facedown_server.bus.connection import Bus
from facedown_server.contracts.game_list import Entry
from facedown_server.stores import restoring
from facedown_server.stores.damage import UNREADABLE
from facedown_server.stores.streams import each_message, message_counts

log = structlog.get_logger()

BUCKET = "tables"
STREAM = f"KV_{BUCKET}"
_PREFIX = f"$KV.{BUCKET}."
MARKER_SECONDS = 20
"""How long a deletion can be seen among the changes."""


class Sleep(TypedDict):
    """A slow game needs nothing from an engine before the uptime `until`. `reminded` seats know of their deadline.

    `halted` means that an engine found the game's rules missing, so its timers must start again when they are back.
    """

    until: float
    reminded: list[int]
    halted: NotRequired[bool]


class StoredEntry(NamedTuple):
    """An entry as the bucket holds it. `length` is the length that the game's log had when the entry was written."""

    entry: Entry
    length: int
    revision: int
    sleep: Sleep | None = None

    def sleep_at(self, length: int | None) -> Sleep | None:
        """The game's sleep, given the length of its log now. Any later record has ended it."""
        return self.sleep if self.length == length else None


class Tables:
    def __init__(self, bus: Bus, bucket: KeyValue) -> None:
        self._bus = bus
        self._bucket = bucket

    @classmethod
    async def open(cls, bus: Bus) -> "Tables":
        """Refuses while a restore is unfinished. Every service that stores anything calls this at its start."""
        bucket = await bus.create_bucket(BUCKET, direct=True)
        await restoring.require_finished(bus)
        return cls(bus, bucket)

    async def get(self, game_id: str) -> StoredEntry | None:
        """The stream's leader is asked, so the answer is never out of date."""
        try:
            message = await self._bus.js.get_last_msg(STREAM, _PREFIX + game_id)
        except NotFoundError:
            return None
        if not message.data or message.seq is None:
            return None
        if (stored := _parse(message.data, message.seq)) is None:
            # The engine makes an entry from the game's log, and will write it again.
            log.warning("an entry in the list of tables is not ours, and is deleted", game=game_id)
            await self.delete(game_id)
        return stored

    async def put(
        self, entry: Entry, length: int, replacing: StoredEntry | None, sleep: Sleep | None = None
    ) -> StoredEntry:
        """Fails if somebody else has written the game's entry since `replacing` was read."""
        key, value = entry["game"]["id"], to_json({**entry, "length": length, **({"sleep": sleep} if sleep else {})})
        async with self._bus.storage.writing(STREAM):
            if replacing:
                return StoredEntry(entry, length, await self._bucket.update(key, value, replacing.revision), sleep)
            return StoredEntry(entry, length, await self._bucket.create(key, value), sleep)

    async def delete(self, game_id: str) -> None:
        async with self._bus.storage.writing(STREAM):
            await self._bucket.purge(game_id, msg_ttl=MARKER_SECONDS)

    async def ids(self) -> list[str]:
        """The ids of all entries, and of those that have just been deleted."""
        return list(await message_counts(self._bus, STREAM, _PREFIX))

    async def entries(self) -> AsyncIterator[StoredEntry]:
        """Reads the whole bucket. What needs the entries again and again keeps a `TableMirror`."""
        async for _, _, stored in self.changes(0):
            if stored:
                yield stored

    async def changes(self, after: int) -> AsyncIterator[tuple[int, str, StoredEntry | None]]:
        """Each write past a revision: its own revision, the game's id, and the entry unless that was deleted."""
        async for message in each_message(self._bus, STREAM, _PREFIX + "*", after):
            yield message.sequence, message.subject.removeprefix(_PREFIX), _parse(message.data, message.sequence)


def is_over(entry: Entry) -> bool:
    return bool(entry["removed"] or entry["game"]["result"])


def _parse(data: bytes, revision: int) -> StoredEntry | None:
    """Returns None for the marker of a deletion, and for a value that is no entry."""
    with suppress(*UNREADABLE):
        stored = from_json(data)
        entry = Entry(game=stored["game"], removed=stored["removed"], lonely=stored["lonely"])
        return StoredEntry(entry, stored.get("length", 0), revision, stored.get("sleep"))
    return None
