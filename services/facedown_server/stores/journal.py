"""The log of every game that is not yet archived. It holds all secrets: only engine and log may use it."""

import asyncio
import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.json import encode
from nats.js.api import StorageType, StreamConfig

from facedown.kit.core.record import Record
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import game_ids
from facedown_server.stores.damage import DamagedGames
from facedown_server.stores.records import parse_checked
from facedown_server.stores.streams import (
    EXPECTED_SEQUENCE,
    StoredMessage,
    append_if,
    get_message,
    message_counts,
    purge,
    scan,
)

STREAM = "FACEDOWN_LOG"
_SUBJECT = "facedown.log."


class Conflict(Exception):
    """The game's log does not end where the writer thought, so nothing was stored."""


class LastRecord(NamedTuple):
    """The newest record of a game, with its sequence number in the stream."""

    sequence: int
    record: Record

    @property
    def log_length(self) -> int:
        return self.record["n"] + 1


class Journal:
    """The stream itself. `first` and `last` raise `Damaged` on a message that is no record; `LogReader` reads more."""

    def __init__(self, bus: Bus, on_damage: Callable[[str], None] | None = None) -> None:
        self.damaged = DamagedGames(on_damage)
        self._bus = bus

    async def create(self) -> None:
        config = StreamConfig(name=STREAM, subjects=[_SUBJECT + "*"], storage=StorageType.FILE, allow_direct=True)
        await self._bus.create_stream(config)

    async def append(self, game_id: str, record: Record | bytes, after: int) -> int:
        """Stores the record if `after` is still the game's last sequence number, and returns the new one."""
        data = record if isinstance(record, bytes) else encode(record)
        headers = {EXPECTED_SEQUENCE: str(after)}
        if after == 0:
            # Once a game is purged, "expected 0" holds again. The id stops a late copy from bringing the game back.
            headers["Nats-Msg-Id"] = game_id
        sequence = await append_if(self._bus, STREAM, _SUBJECT + game_id, data, headers)
        if sequence is None:
            raise Conflict
        return sequence

    async def last(self, game_id: str) -> LastRecord | None:
        """The stream's leader is asked, so the answer is never out of date."""
        stored = await get_message(self._bus, STREAM, {"last_by_subj": _SUBJECT + game_id})
        return LastRecord(stored.sequence, self._record_in(game_id, stored)) if stored else None

    async def first(self, game_id: str) -> Record | None:
        stored = await get_message(self._bus, STREAM, {"seq": 1, "next_by_subj": _SUBJECT + game_id})
        return self._record_in(game_id, stored) if stored else None

    async def read(self, game_id: str, after: int, until: int) -> list[StoredMessage]:
        """The game's messages past the sequence number `after`, up to `until`, which must be known to be stored."""
        if until <= after:
            return []
        for _ in range(20):
            stored = [
                each for each in await scan(self._bus, STREAM, _SUBJECT + game_id, after) if each.sequence <= until
            ]
            if stored and stored[-1].sequence == until:
                return stored
            if await self.last(game_id) is None:
                return []
            await asyncio.sleep(0.05)
        raise unavailable()

    async def games(self) -> list[str]:
        """The ids of all games that have a log in NATS."""
        return list(await self.lengths())

    async def lengths(self) -> dict[str, int]:
        """The number of records in each game's log."""
        counts = await message_counts(self._bus, STREAM, _SUBJECT)
        return {game_id: count for game_id, count in counts.items() if re.fullmatch(game_ids.GAME_ID, game_id)}

    async def purge(self, game_id: str) -> None:
        await purge(self._bus, STREAM, _SUBJECT + game_id)

    def _record_in(self, game_id: str, stored: StoredMessage) -> Record:
        with self.damaged.if_unreadable(game_id):
            return parse_checked(stored.data)


def subject_of(game_id: str) -> str:
    return _SUBJECT + game_id
