"""Reading a JetStream stream without a consumer, so there is nothing to leak or to go deaf after a restart."""

from typing import NamedTuple

from nats.aio.msg import Msg
from pydantic_core import to_json

from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable

_BATCH = 500


class Stored(NamedTuple):
    sequence: int
    subject: str
    data: bytes


async def scan(bus: Bus, stream: str, subject: str, after: int = 0) -> list[Stored]:
    """Every message on `subject` past a sequence number. In a cluster, the newest may be missing for a moment."""
    found: list[Stored] = []
    while True:
        request = to_json({"seq": after + 1, "next_by_subj": subject, "batch": _BATCH})
        *batch, end = await bus.exchange(f"$JS.API.DIRECT.GET.{stream}", request, is_last=_is_status)
        for message in batch:
            headers = message.headers or {}
            after = int(headers["Nats-Sequence"])
            found.append(Stored(after, headers["Nats-Subject"], message.data))
        status = end.headers or {}
        if status["Status"] not in ("204", "404"):
            raise unavailable()
        if not batch or not int(status.get("Nats-Num-Pending", 0)):
            return found


def _is_status(message: Msg) -> bool:
    return "Status" in (message.headers or ())
