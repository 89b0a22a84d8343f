"""The stream of checkpoints. It holds secrets, like the log, but can be thrown away at any time."""

from nats.js.api import StreamConfig

from facedown.kit.core import checkpoint
from facedown.kit.core.history import History
from facedown_server.bus.connection import Bus
from facedown_server.stores.damage import UNREADABLE
from facedown_server.stores.streams import scan

STREAM = "FACEDOWN_CHECKPOINTS"
_SUBJECT = "facedown.checkpoint."


class Checkpoints:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def create(self) -> None:
        # One that is written after its game was archived would otherwise stay for ever.
        config = StreamConfig(name=STREAM, subjects=[_SUBJECT + "*"], allow_direct=True, max_age=7 * 86400)
        await self._bus.create_stream(config)

    async def save(self, history: History, sequence: int, ids_saved: int) -> None:
        """`sequence` is that of the history's last record."""
        body = b"%d %b" % (sequence, checkpoint.save(history, ids_saved))
        await self._bus.js.publish(_SUBJECT + history.opening["id"], body)

    async def load(self, game_id: str) -> tuple[History, int] | None:
        """None if the game has none that can be read."""
        stored = [each.data.split(b" ", 1) for each in await scan(self._bus, STREAM, _SUBJECT + game_id)]
        try:
            stored.sort(key=lambda parts: int(parts[0]))
            history = checkpoint.restore([body for _, body in stored])
        except UNREADABLE:
            return None
        return (history, int(stored[-1][0])) if history else None

    async def purge(self, game_id: str) -> None:
        await self._bus.js.purge_stream(STREAM, subject=_SUBJECT + game_id)
