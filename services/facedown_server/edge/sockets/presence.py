"""Tells the engines which users have a socket on which games at this edge, and that this edge is alive."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Collection

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls, game_ids, notices


class Presence:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._sockets: Counter[tuple[str, str]] = Counter()
        self._unreported: set[tuple[str, str]] = set()
        self._stopping = False

    async def start(self) -> None:
        await notices.ROLL_CALL.listen(self._bus, self._answer_roll_call)
        self._bus.on_reconnect.append(self._report_all)
        self._bus.every(notices.EDGE_HEARTBEAT_SECONDS, self._send_heartbeat)

    def stop(self) -> None:
        """Stops reporting, so that closing our sockets on shutdown does not mark their players as away."""
        self._stopping = True

    def opened(self, game_id: str, user_id: str) -> None:
        """Sends no report: the engine learns of a new socket from the request for its snapshot."""
        self._sockets[game_id, user_id] += 1

    def closed(self, game_id: str, user_id: str) -> None:
        self._sockets[game_id, user_id] -= 1
        if not self._sockets[game_id, user_id]:
            del self._sockets[game_id, user_id]
            self._unreported.add((game_id, user_id))
            self._bus.spawn(self._report_changes())

    def _answer_roll_call(self, roll_call: notices.RollCall) -> None:
        if roll_call["gained"]:
            # An engine that has just started counts itself unreachable until it has heard from an edge and a lobby.
            notices.EDGE_ALIVE.announce(self._bus, {"edge": self._bus.id})
        self._report_all(roll_call["gained"])

    def _report_all(self, partitions: Collection[int] | None = None) -> None:
        self._unreported.update(
            key for key in self._sockets if not partitions or game_ids.partition(key[0]) in partitions
        )
        self._bus.spawn(self._report_changes())

    async def _send_heartbeat(self) -> None:
        notices.EDGE_ALIVE.announce(self._bus, {"edge": self._bus.id})
        if self._unreported:
            self._bus.spawn(self._report_changes())

    async def _report_changes(self) -> None:
        by_partition = defaultdict(list)
        while self._unreported and not self._stopping:
            key = self._unreported.pop()
            by_partition[game_ids.partition(key[0])].append(key)
        await asyncio.gather(*map(self._report, by_partition.values()))

    async def _report(self, keys: list[tuple[str, str]]) -> None:
        report: engine_calls.PresenceReport = {
            "edge": self._bus.id,
            "sockets": [(*key, key in self._sockets) for key in keys],
        }
        try:
            await engine_calls.PRESENCE.call(self._bus, report)
        except Refused:
            self._unreported.update(keys)
