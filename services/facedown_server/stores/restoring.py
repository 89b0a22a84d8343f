"""The mark that a restore leaves in NATS until it is complete, so that no service starts on a part of a backup.

It is a key in the `tables` bucket. Every service that stores anything may read that, and a backup leaves it out.
"""

from nats.js.errors import NotFoundError

from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError

_STREAM = "KV_tables"
_MARK = "$KV.tables.restore.unfinished"


async def begin(bus: Bus) -> None:
    """The bucket must exist."""
    await bus.js.publish(_MARK, b"")


async def end(bus: Bus) -> None:
    # What is only purged from a bucket can come back when NATS is killed. The services create the bucket again.
    await bus.js.delete_stream(_STREAM)


async def is_unfinished(bus: Bus) -> bool:
    async def look() -> bool:
        try:
            await bus.js.get_last_msg(_STREAM, _MARK)
        except NotFoundError:
            return False
        return True

    return await bus.retry_in_cluster(look)


async def require_finished(bus: Bus) -> None:
    if await is_unfinished(bus):
        raise StartupError(
            "A restore has begun here and not finished. If it was stopped, run `facedown restore` again."
        )
