"""Using a JetStream stream without a consumer, which could be left behind, or stop delivering after a restart."""

from base64 import b64decode
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from msgspec.json import decode
from nats.aio.msg import Msg
from pydantic_core import to_json

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.bus.exchanges import WRITE_TIMEOUT

EXPECTED_SEQUENCE = "Nats-Expected-Last-Subject-Sequence"

_BATCH = 500
_WRONG_SEQUENCE = (10071, 10164)
_NO_MESSAGE = 10037


class StoredMessage(NamedTuple):
    sequence: int
    subject: str
    data: bytes


async def scan(bus: Bus, stream: str, subject: str, after: int = 0) -> list[StoredMessage]:
    """Every message on `subject` past a sequence number. In a cluster, the newest may be missing for a moment."""
    return [message async for message in each_message(bus, stream, subject, after)]


async def each_message(bus: Bus, stream: str, subject: str, after: int = 0) -> AsyncIterator[StoredMessage]:
    """As `scan`, with only one batch of messages in memory at a time."""
    while True:
        request = to_json({"seq": after + 1, "next_by_subj": subject, "batch": _BATCH})
        *batch, end = await bus.exchange(f"$JS.API.DIRECT.GET.{stream}", request, is_last=_is_status)
        status = end.headers or {}
        if status["Status"] not in ("204", "404"):
            raise unavailable()
        for message in batch:
            headers = message.headers or {}
            after = int(headers["Nats-Sequence"])
            yield StoredMessage(after, headers["Nats-Subject"], message.data)
        if not batch or not int(status.get("Nats-Num-Pending", 0)):
            return


async def get_message(bus: Bus, stream: str, request: dict[str, Any]) -> StoredMessage | None:
    """Asks the stream's leader for one message, so the answer is never out of date. Any stream allows this."""
    reply = await bus.ask_nats(f"$JS.API.STREAM.MSG.GET.{stream}", request)
    if found := reply.get("message"):
        return StoredMessage(found["seq"], found["subject"], b64decode(found.get("data", "")))
    if reply["error"].get("err_code") != _NO_MESSAGE:
        raise unavailable()
    return None


async def message_counts(bus: Bus, stream: str, prefix: str) -> dict[str, int]:
    """How many messages each subject has that is one token longer than `prefix`, by that token."""
    counts: dict[str, int] = {}
    while True:
        request = {"subjects_filter": prefix + "*", "offset": len(counts)}
        info = await bus.ask_nats(f"$JS.API.STREAM.INFO.{stream}", request)
        if "error" in info:
            raise unavailable()
        known = len(counts)
        counts |= {subject.removeprefix(prefix): n for subject, n in info["state"].get("subjects", {}).items()}
        if len(counts) == known or len(counts) >= info["total"]:
            return counts


async def append_if(bus: Bus, stream: str, subject: str, data: bytes, headers: dict[str, str] | None) -> int | None:
    """Stores a message on the condition that its headers set. Returns its sequence number, or None if that failed."""
    storage = bus.storage
    if stream in storage.stuck:
        await storage.require_writable(stream)
    try:
        [reply] = await bus.exchange(subject, data, headers=headers, timeout=WRITE_TIMEOUT)
    except Refused:
        raise await storage.unanswered() from None
    ack = decode(reply.data)
    if (error := ack.get("error")) and error.get("err_code") not in _WRONG_SEQUENCE:
        raise storage.refused(error["description"])
    return None if error or ack.get("duplicate") else int(ack["seq"])


async def purge(bus: Bus, stream: str, subjects: str) -> None:
    if "error" in await bus.ask_nats(f"$JS.API.STREAM.PURGE.{stream}", {"filter": subjects}):
        raise unavailable()


def _is_status(message: Msg) -> bool:
    return "Status" in (message.headers or ())
