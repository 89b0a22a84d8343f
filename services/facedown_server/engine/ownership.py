"""Which games this engine answers for.

Games hash into fixed partitions, which the living engines share by rendezvous hash. They may disagree for a moment
about who is living; the log's conditional append makes that harmless.
"""

import asyncio
import hashlib
import time
from collections.abc import Callable

import structlog
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls, game_ids, notices

log = structlog.get_logger()

BEAT_SECONDS = 0.25
DEAD_SECONDS = 1.5


def partitions_of(engine: str, engines: set[str]) -> set[int]:
    def owner(partition: int) -> str:
        return max(engines, key=lambda each: hashlib.sha256(f"{each}/{partition}".encode()).digest())

    return {partition for partition in range(game_ids.PARTITIONS) if owner(partition) == engine}


class Ownership:
    """`receive` gets each request for this engine's games.

    `on_change` is called whenever the partitions have been shared out anew, with the ones that this engine has gained.
    """

    def __init__(self, bus: Bus, receive: Callable[[Msg], None], on_change: Callable[[set[int]], None]) -> None:
        self._bus = bus
        self._receive = receive
        self._on_change = on_change
        self._subscriptions: dict[int, Subscription] = {}
        self._peers: dict[str, float] = {}
        self._shared_among: set[str] = set()
        self._beat_at = time.monotonic()
        self._sharing = asyncio.Lock()
        self._leaving = False

    @property
    def partitions(self) -> int:
        return len(self._subscriptions)

    def owns(self, game_id: str) -> bool:
        return game_ids.partition(game_id) in self._subscriptions

    async def start(self) -> None:
        await notices.ENGINE_ALIVE.listen(self._bus, self._on_heartbeat)
        self._bus.on_reconnect.append(self._start_afresh)
        # The other engines are known by their heartbeats. If there is none, NATS ends this survey at once.
        await self._bus.survey("$SRV.PING.facedown-engine", 2 * BEAT_SECONDS)
        self._beat_at = time.monotonic()
        await self._beat()
        self._bus.every(BEAT_SECONDS, self._beat)

    async def hand_over(self) -> None:
        """Gives up all partitions. Requests that nobody takes meanwhile are sent again to the new owner."""
        async with self._sharing:
            self._leaving = True
            for subscription in self._subscriptions.values():
                await subscription.unsubscribe()
            await self._bus.answers.finish()
            self._subscriptions.clear()
            self._on_change(set())
        notices.ENGINE_ALIVE.announce(self._bus, {"engine": self._bus.id, "leaving": True})

    @property
    def _was_frozen(self) -> bool:
        """Whether this process has stood still for so long that the other engines may have taken over its games."""
        return bool(self._peers) and time.monotonic() - self._beat_at > DEAD_SECONDS

    def _deliver(self, request: Msg) -> None:
        # What piled up while this process was frozen has been answered by another engine, perhaps with a refusal.
        if not self._was_frozen:
            self._receive(request)

    def _on_heartbeat(self, beat: notices.EngineHeartbeat) -> None:
        if beat["engine"] == self._bus.id:
            return
        is_news = beat.get("leaving") or beat["engine"] not in self._peers
        self._peers[beat["engine"]] = time.monotonic()
        if beat.get("leaving"):
            del self._peers[beat["engine"]]
        if is_news and self._shared_among:
            self._bus.spawn(self._share())

    def _start_afresh(self) -> None:
        """After a freeze or a lost connection, the other engines only seemed silent, so none of them counts as dead."""
        self._peers = dict.fromkeys(self._peers, time.monotonic())
        self._shared_among = set()

    async def _beat(self) -> None:
        if self._leaving or not self._bus.nats.is_connected:
            return
        if self._was_frozen:
            log.warning("this engine stood still; checking its games against the log")
            await self._bus.nats.flush()
            self._start_afresh()
        self._beat_at = now = time.monotonic()
        notices.ENGINE_ALIVE.announce(self._bus, {"engine": self._bus.id})
        self._peers = {peer: heard for peer, heard in self._peers.items() if now - heard < DEAD_SECONDS}
        await self._share()

    async def _share(self) -> None:
        async with self._sharing:
            engines = {self._bus.id, *self._peers}
            if engines == self._shared_among or self._leaving:
                return
            ours = partitions_of(self._bus.id, engines)
            gained = ours - set(self._subscriptions) if self._shared_among else ours
            for partition in set(self._subscriptions) - ours:
                await self._subscriptions.pop(partition).unsubscribe()
            for partition in ours - set(self._subscriptions):
                self._subscriptions[partition] = await self._bus.listen(
                    engine_calls.subjects_of(partition), self._deliver
                )
            if self._peers or self._shared_among:
                log.info("partitions shared", engines=len(engines), ours=len(ours), gained=len(gained))
            self._shared_among = engines
            self._on_change(gained)
