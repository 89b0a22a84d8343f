"""The stored reading of the uptime clock, by which the deadlines of slow games go.

It is a key in the `tables` bucket, where an engine may write even under the NATS rights of the first release.
"""

from contextlib import suppress

from facedown_server.bus.connection import Bus
from facedown_server.stores.streams import append_if, get_message
from facedown_server.stores.tables import BUCKET, STREAM

_SUBJECT = f"$KV.{BUCKET}.uptime.milliseconds"


async def read(bus: Bus) -> float:
    """Returns 0 if no reading is stored. The records of the slow games then bring the clock forward again."""
    stored = await get_message(bus, STREAM, {"last_by_subj": _SUBJECT})
    with suppress(ValueError):
        return int(stored.data) / 1000 if stored else 0
    return 0


async def write(bus: Bus, seconds: float) -> None:
    await append_if(bus, STREAM, _SUBJECT, b"%d" % round(seconds * 1000), None)
