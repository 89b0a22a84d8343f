"""Builds the engine's parts and wires them to NATS."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog
from nats.aio.msg import Msg
from prometheus_client import Gauge

from facedown.games.catalog import load_catalog
from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus
from facedown_server.contracts import game_ids, notices
from facedown_server.engine.game.watchdog import WATCHDOG
from facedown_server.engine.live_games import LiveGames
from facedown_server.engine.ownership import Ownership
from facedown_server.engine.requests import Requests
from facedown_server.engine.timing.stopwatch import TICK_SECONDS
from facedown_server.engine.timing.uptime import SHARE_SECONDS
from facedown_server.engine.upkeep.auditor import Auditor
from facedown_server.engine.upkeep.edge_watcher import EdgeWatcher
from facedown_server.engine.upkeep.preloader import Preloader
from facedown_server.engine.upkeep.sleeper import Sleeper
from facedown_server.engine.upkeep.ticker import Ticker
from facedown_server.runtime.settings import Settings
from facedown_server.stores.tables import Tables

log = structlog.get_logger()


class Engine:
    def __init__(self, bus: Bus, settings: Settings, tables: Tables) -> None:
        self.ownership = Ownership(bus, self._receive, self._on_partitions_changed)
        catalog = load_catalog(settings.game_files)
        for source, error in catalog.failures.items():
            log.error("a game failed to load", source=source, error=error)
        for kind in filter(catalog.is_replaced, catalog.games):
            log.info("an added game takes the place of a built-in one", kind=kind)
        self._games = LiveGames(bus, settings, tables, catalog, self.ownership.owns)
        self._bus = bus
        self.endpoints = {endpoint.name: endpoint for endpoint in Requests(self._games, settings).endpoints()}
        self._auditor = Auditor(self._games)
        self._edges = EdgeWatcher(self._games)
        self._sleeper = Sleeper(self._games, self.ownership.owns)
        self._preloader = Preloader(self._games, self._sleeper, self.ownership.owns)
        self._ticker = Ticker(self._games)

    async def start(self) -> None:
        bus = self._bus
        await self._games.start()
        await notices.EDGE_ALIVE.listen(bus, self._edges.on_heartbeat)
        await self.ownership.start()
        bus.every(0.5, self._edges.look_for_dead_edges)
        bus.every(TICK_SECONDS, self._ticker.tick)
        bus.every(0.25, self._preloader.load_missing)
        bus.every(SHARE_SECONDS, self._games.deps.uptime.share)
        bus.every(0.25, self._sleeper.wake_due)
        bus.every(0.25, self._sleeper.tend_those_awake)
        bus.every(1, self._auditor.audit_next_batch)
        Gauge("facedown_games", "Games held in memory").set_function(lambda: len(self._games.ids()))
        Gauge("facedown_partitions", "Partitions owned").set_function(lambda: self.ownership.partitions)

    def _receive(self, request: Msg) -> None:
        self._bus.answers.start(self.endpoints[request.subject.rpartition(".")[2]], request)

    def _on_partitions_changed(self, gained: set[int]) -> None:
        self._games.partitions_changed(lambda game_id: game_ids.partition(game_id) in gained)
        if gained:
            self._preloader.partitions_gained()
            self._edges.start_roll_call(sorted(gained))
        # The former owner, or an engine that has just woken up, may have had writes on their way.
        asyncio.get_running_loop().call_later(1, lambda: self._bus.spawn(self._auditor.audit(self._games.ids())))


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[list[Endpoint]]:
    engine = Engine(bus, settings, await Tables.open(bus))
    WATCHDOG.start()
    try:
        await engine.start()
        yield list(engine.endpoints.values())
        await engine.ownership.hand_over()
    finally:
        WATCHDOG.stop()
