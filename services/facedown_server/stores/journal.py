"""The log of every game that is not yet archived. It holds all secrets: only engine and log may use it."""

import asyncio
import re
from base64 import b64decode
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.json import decode, encode
from nats.js.api import StorageType, StreamConfig

from facedown.kit.core.record import Record
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.bus.exchanges import WRITE_TIMEOUT
from facedown_server.contracts import game_ids
from facedown_server.stores.damage import DamagedGames
from facedown_server.stores.records import parse_checked
from facedown_server.stores.streams import StoredMessage, scan

STREAM = "FACEDOWN_LOG"
_SUBJECT = "facedown.log."
_WRONG_SEQUENCE = (10071, 10164)
_NO_MESSAGE = 10037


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

    async def append(self, game_id: str, record: Record, after: int) -> int:
        """Stores the record if `after` is still the game's last sequence number, and returns the new one."""
        headers = {"Nats-Expected-Last-Subject-Sequence": str(after)}
        if after == 0:
            # Once a game is purged, "expected 0" holds again. The id stops a late copy from bringing the game back.
            headers["Nats-Msg-Id"] = game_id
        storage = self._bus.storage
        if STREAM in storage.stuck:
            await storage.require_writable(STREAM)
        try:
            subject = _SUBJECT + game_id
            [reply] = await self._bus.exchange(subject, encode(record), headers=headers, timeout=WRITE_TIMEOUT)
        except Refused:
            raise await storage.unanswered() from None
        ack = decode(reply.data)
        if error := ack.get("error"):
            raise Conflict if error.get("err_code") in _WRONG_SEQUENCE else storage.refused(error["description"])
        if ack.get("duplicate"):
            raise Conflict
        return int(ack["seq"])

    async def last(self, game_id: str) -> LastRecord | None:
        """The stream's leader is asked, so the answer is never out of date."""
        reply = await self._api("MSG.GET", {"last_by_subj": _SUBJECT + game_id}, missing=_NO_MESSAGE)
        if "message" not in reply:
            return None
        return LastRecord(reply["message"]["seq"], self._record_in(game_id, reply["message"]))

    async def first(self, game_id: str) -> Record | None:
        reply = await self._api("MSG.GET", {"seq": 1, "next_by_subj": _SUBJECT + game_id}, missing=_NO_MESSAGE)
        return self._record_in(game_id, reply["message"]) if "message" in reply else None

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
        found: list[str] = []
        while True:
            info = await self._api("INFO", {"subjects_filter": _SUBJECT + "*", "offset": len(found)})
            page = info["state"].get("subjects", ())
            found += [subject.removeprefix(_SUBJECT) for subject in page]
            if not page or len(found) >= info["total"]:
                return [game_id for game_id in found if re.fullmatch(game_ids.GAME_ID, game_id)]

    async def purge(self, game_id: str) -> None:
        await self._api("PURGE", {"filter": _SUBJECT + game_id})

    def _record_in(self, game_id: str, message: dict[str, Any]) -> Record:
        with self.damaged.if_unreadable(game_id):
            return parse_checked(b64decode(message["data"]))

    async def _api(self, verb: str, request: dict[str, Any], missing: int | None = None) -> Any:
        reply = await self._bus.ask_nats(f"$JS.API.STREAM.{verb}.{STREAM}", request)
        if "error" in reply and reply["error"].get("err_code") != missing:
            raise unavailable()
        return reply


def subject_of(game_id: str) -> str:
    return _SUBJECT + game_id
