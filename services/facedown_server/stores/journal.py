"""The log of every game that is not yet archived. It holds all secrets: only engine and log may use it."""

import asyncio
import re
from base64 import b64decode
from typing import Any, NamedTuple

from msgspec import Raw, Struct
from msgspec.json import Decoder, decode, encode
from nats.js.api import StorageType, StreamConfig

from facedown.kit.core.record import Record
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.bus.exchanges import WRITE_TIMEOUT
from facedown_server.contracts import game_ids
from facedown_server.stores.damage import SetAside
from facedown_server.stores.streams import Stored, scan

STREAM = "FACEDOWN_LOG"
_SUBJECT = "facedown.log."
_WRONG_SEQUENCE = (10071, 10164)
_NO_MESSAGE = 10037


class Conflict(Exception):
    """The log is not where the writer thought."""


class Last(NamedTuple):
    sequence: int
    record: Record


class _Outline(Struct):
    """Enough of a record to tell it from something else, at a fraction of the cost of parsing all of it."""

    n: int
    command: Raw
    events: Raw
    timers: dict[str, float]
    versions: Raw


_outline = Decoder(_Outline).decode


class Journal:
    """Whatever parses a record here raises `Damaged` if it is not one of ours."""

    def __init__(self, bus: Bus) -> None:
        self.set_aside = SetAside()
        self._bus = bus

    async def create(self) -> None:
        config = StreamConfig(name=STREAM, subjects=[_SUBJECT + "*"], storage=StorageType.FILE, allow_direct=True)
        await self._bus.create_stream(config)

    async def append(self, game_id: str, record: Record, after: int) -> int:
        """Stores the record if `after` is still the game's last sequence number, and returns the new one."""
        headers = {"Nats-Expected-Last-Subject-Sequence": str(after)}
        if after == 0:
            # Once a game is purged, "expected 0" holds again; this stops a late copy from bringing it back.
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

    async def last(self, game_id: str) -> Last | None:
        """Asked of the stream's leader, so it is never behind."""
        reply = await self._api("MSG.GET", {"last_by_subj": _SUBJECT + game_id}, missing=_NO_MESSAGE)
        if "message" not in reply:
            return None
        return Last(reply["message"]["seq"], self._record_in(game_id, reply["message"]))

    async def first(self, game_id: str) -> Record | None:
        reply = await self._api("MSG.GET", {"seq": 1, "next_by_subj": _SUBJECT + game_id}, missing=_NO_MESSAGE)
        return self._record_in(game_id, reply["message"]) if "message" in reply else None

    async def read(self, game_id: str, after: int, until: int) -> list[Stored]:
        """The game's records past one sequence number, up to one that is known to be stored."""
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

    async def whole(self, game_id: str) -> list[bytes]:
        """All of the game's records, with none missing. There are none if it has left NATS."""
        last = await self.last(game_id)
        records = [each.data for each in await self.read(game_id, 0, last.sequence)] if last else []
        with self.set_aside.if_unreadable(game_id):
            if [_outline(record).n for record in records] != list(range(len(records))):
                raise ValueError("a record is missing or out of place")
        return records

    async def games(self) -> list[str]:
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
        with self.set_aside.if_unreadable(game_id):
            data = b64decode(message["data"])
            _outline(data)
            record: Record = decode(data)
            # It fails on events that have no type, here and not in each caller.
            is_final(record)
        return record

    async def _api(self, verb: str, request: dict[str, Any], missing: int | None = None) -> Any:
        reply = await self._bus.ask_nats(f"$JS.API.STREAM.{verb}.{STREAM}", request)
        if "error" in reply and reply["error"].get("err_code") != missing:
            raise unavailable()
        return reply


def subject_of(game_id: str) -> str:
    return _SUBJECT + game_id


def is_final(record: Record) -> bool:
    return any(event["type"] in ("end", "remove") for event in record["events"])
