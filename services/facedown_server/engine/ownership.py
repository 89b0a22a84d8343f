"""Which games this engine answers for. Games hash into fixed partitions, and a single engine owns them all."""

from collections.abc import Callable

from nats.aio.msg import Msg

from facedown_server.bus import calls
from facedown_server.bus.connection import Bus


class Ownership:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._partitions: set[int] = set()

    async def claim(self, receive: Callable[[Msg], None]) -> None:
        for partition in range(calls.PARTITIONS):
            await self._bus.listen(calls.engine("*", partition), receive)
            self._partitions.add(partition)

    def owns(self, game_id: str) -> bool:
        return calls.partition(game_id) in self._partitions
