"""The log of every game that is not yet archived. It holds all secrets: only engine and log may use it."""

import asyncio
from base64 import b64decode
from typing import Any, NamedTuple

from msgspec.json import decode, encode
from nats.js.api import StorageType, StreamConfig

from facedown.kit.record import Record
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.exchanges import unavailable
from facedown_server.bus.streams import Stored, scan

STREAM = "FACEDOWN_LOG"
_SUBJECT = "facedown.log."
_WRONG_SEQUENCE = (10071, 10164)
_NO_MESSAGE = 10037


class Conflict(Exception):
    """The log is not where the writer thought."""


class Last(NamedTuple):
    sequence: int
    record: Record


class Journal:
    def __init__(self, bus: Bus) -> None:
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
        [reply] = await self._bus.exchange(_SUBJECT + game_id, encode(record), headers=headers)
        ack = decode(reply.data)
        if "error" in ack:
            raise Conflict if ack["error"].get("err_code") in _WRONG_SEQUENCE else _refusal(ack["error"])
        if ack.get("duplicate"):
            raise Conflict
        return int(ack["seq"])

    async def last(self, game_id: str) -> Last | None:
        """Asked of the stream's leader, so it is never behind."""
        reply = await self._api("MSG.GET", {"last_by_subj": _SUBJECT + game_id}, missing=_NO_MESSAGE)
        if "message" not in reply:
            return None
        return Last(reply["message"]["seq"], decode(b64decode(reply["message"]["data"])))

    async def first(self, game_id: str) -> Record | None:
        reply = await self._api("MSG.GET", {"seq": 1, "next_by_subj": _SUBJECT + game_id}, missing=_NO_MESSAGE)
        return decode(b64decode(reply["message"]["data"])) if "message" in reply else None

    async def read(self, game_id: str, after: int, until: int) -> list[Stored]:
        """The game's records past one sequence number, up to one that is known to be stored."""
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
        found: list[str] = []
        while True:
            info = await self._api("INFO", {"subjects_filter": _SUBJECT + "*", "offset": len(found)})
            page = info["state"].get("subjects", ())
            found += [subject.removeprefix(_SUBJECT) for subject in page]
            if not page or len(found) >= info["total"]:
                return found

    async def purge(self, game_id: str) -> None:
        await self._api("PURGE", {"filter": _SUBJECT + game_id})

    async def _api(self, verb: str, request: dict[str, Any], missing: int | None = None) -> Any:
        reply = await self._bus.call(f"$JS.API.STREAM.{verb}.{STREAM}", request)
        if "error" in reply and reply["error"].get("err_code") != missing:
            raise unavailable()
        return reply


def is_final(record: Record) -> bool:
    return any(event["type"] in ("end", "remove") for event in record["events"])


def _refusal(error: dict[str, Any]) -> Refused:
    # 10077 is any failure to store, so only its description tells a full disk.
    if any(words in error.get("description", "") for words in ("insufficient", "exceeded", "no space")):
        return Refused(
            "The server's storage is full, so nothing can be saved until its operator makes room.", "UNAVAILABLE"
        )
    return unavailable()
