"""Tells the engines who has a socket here."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Collection

from nats.aio.msg import Msg
from pydantic_core import from_json

from facedown.protocol.errors import Refused
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus


class Presence:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._sockets: Counter[tuple[str, str]] = Counter()
        self._unreported: set[tuple[str, str]] = set()
        self._stopping = False

    async def start(self) -> None:
        await self._bus.listen(calls.ROLL_CALL, self._answer_roll_call)
        self._bus.on_reconnect.append(self._report_all)
        self._bus.every(0.5, self._beat)

    def stop(self) -> None:
        """The sockets that we close on the way out are not their players' absences."""
        self._stopping = True

    def opened(self, game_id: str, user_id: str) -> None:
        """The engine learns of it with the request for the socket's snapshot."""
        self._sockets[game_id, user_id] += 1

    def closed(self, game_id: str, user_id: str) -> None:
        self._sockets[game_id, user_id] -= 1
        if not self._sockets[game_id, user_id]:
            del self._sockets[game_id, user_id]
            self._unreported.add((game_id, user_id))
            self._bus.spawn(self._flush())

    def _answer_roll_call(self, message: Msg) -> None:
        self._report_all(from_json(message.data)["gained"])

    def _report_all(self, partitions: Collection[int] | None = None) -> None:
        self._unreported.update(key for key in self._sockets if not partitions or calls.partition(key[0]) in partitions)
        self._bus.spawn(self._flush())

    async def _beat(self) -> None:
        self._bus.publish(calls.EDGE_ALIVE, {"edge": self._bus.id})
        if self._unreported:
            self._bus.spawn(self._flush())

    async def _flush(self) -> None:
        by_partition = defaultdict(list)
        while self._unreported and not self._stopping:
            key = self._unreported.pop()
            by_partition[calls.partition(key[0])].append(key)
        await asyncio.gather(*(self._report(partition, keys) for partition, keys in by_partition.items()))

    async def _report(self, partition: int, keys: list[tuple[str, str]]) -> None:
        call: calls.PresenceCall = {"edge": self._bus.id, "sockets": [(*key, key in self._sockets) for key in keys]}
        try:
            await self._bus.call(calls.engine("presence", partition), call)
        except Refused:
            self._unreported.update(keys)
