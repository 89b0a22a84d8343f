"""Wires the engine to NATS, and keeps it in step with the edges and the other engines."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import structlog
from nats.aio.msg import Msg
from prometheus_client import Gauge

from facedown.games.catalog import load_catalog
from facedown.protocol.errors import Refused
from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import NotOurs
from facedown_server.contracts import game_ids, notices
from facedown_server.engine.live_games import Room
from facedown_server.engine.ownership import Ownership
from facedown_server.engine.requests import Requests
from facedown_server.engine.stopwatch import STOPWATCH, TICK_SECONDS
from facedown_server.engine.watchdog import WATCHDOG
from facedown_server.runtime.settings import Settings
from facedown_server.stores.tables import Tables

log = structlog.get_logger()

_AUDITS_A_SECOND = 20
_REVIEWS_A_TICK = 20
"""After a stall or a jump of the time of day. Writing to every game at once would be the next stall."""


class Engine:
    def __init__(self, bus: Bus, settings: Settings, tables: Tables) -> None:
        self.ownership = Ownership(bus, self._receive, self._partitions_changed)
        catalog = load_catalog(settings.game_files)
        for source, error in catalog.failures.items():
            log.error("a game failed to load", source=source, error=error)
        self.room = Room(bus, settings, tables, catalog.games, self.ownership.owns)
        self.requests = Requests(self.room, settings)
        self._bus = bus
        self.endpoints = {endpoint.name: endpoint for endpoint in self.requests.endpoints()}
        self._all_loaded = False
        self._to_audit: list[str] = []
        self._to_review: list[str] = []
        self._reviewed_at = STOPWATCH.read()

    async def start(self) -> None:
        bus = self._bus
        await self.room.start()
        await notices.EDGE_ALIVE.listen(bus, self._front_heard)
        await self.ownership.start()
        bus.every(0.5, self._look_for_dead_edges)
        bus.every(TICK_SECONDS, self._tick)
        bus.every(0.25, self._load_live_games)
        bus.every(1, self._audit_a_few)
        Gauge("facedown_games", "Games held in memory").set_function(lambda: len(self.room.stewards))
        Gauge("facedown_partitions", "Partitions owned").set_function(lambda: self.ownership.partitions)

    async def _tick(self) -> None:
        STOPWATCH.tick()
        if self.room.presence.end_roll_call():
            self.room.review_all()
        reading, stewards = STOPWATCH.read(), self.room.stewards
        self._to_review += self.room.presence.give_up_waiting()
        if not self._to_review and reading.has_slipped_since(self._reviewed_at):
            self._reviewed_at = reading
            self._to_review = [game for game, steward in stewards.items() if steward.game.match.state.timers]
        few, self._to_review = self._to_review[:_REVIEWS_A_TICK], self._to_review[_REVIEWS_A_TICK:]
        for game_id in stewards.keys() & few:
            stewards[game_id].review()

    def _receive(self, request: Msg) -> None:
        self._bus.answers.start(self.endpoints[request.subject.rpartition(".")[2]], request)

    def _partitions_changed(self, gained: set[int]) -> None:
        self.room.release_unowned()
        # What we knew of these sockets is out of date, and the roll call only adds.
        self.room.presence.keep_only(lambda game: self.ownership.owns(game) and game_ids.partition(game) not in gained)
        for steward in self.room.stewards.values():
            if game_ids.partition(steward.game.id) in gained:
                steward.game.stale = True
                steward.game.rewind()
        if gained:
            self._all_loaded = False
            self._call_the_roll(sorted(gained))
        # The engine that had them, or that has just woken up, may have had writes on their way.
        asyncio.get_running_loop().call_later(1, lambda: self._bus.spawn(self._audit(list(self.room.stewards))))

    async def _load_live_games(self) -> None:
        """Games that nobody asks for have timers too, and a summary that may lag their log."""
        if self._all_loaded:
            return
        self._all_loaded = True
        try:
            for game_id in filter(self.ownership.owns, await self.room.journal.games()):
                try:
                    await self.room.find(game_id, even_finished=True)
                except Refused as refusal:
                    self._all_loaded &= refusal.code != "UNAVAILABLE"
                except NotOurs:
                    pass
                except Exception:
                    log.exception("cannot load a game", game=game_id)
        except Refused:
            self._all_loaded = False

    async def _audit_a_few(self) -> None:
        self._to_audit = self._to_audit or list(self.room.stewards)
        few, self._to_audit = self._to_audit[-_AUDITS_A_SECOND:], self._to_audit[:-_AUDITS_A_SECOND]
        await self._audit(few)

    async def _audit(self, games: list[str]) -> None:
        for game_id in games:
            if steward := self.room.stewards.get(game_id):
                with suppress(Refused, NotOurs):
                    await steward.game.audit()

    def _front_heard(self, heartbeat: notices.EdgeHeartbeat) -> None:
        """An edge's heartbeat, or a lobby's."""
        edge, presence = heartbeat["edge"], self.room.presence
        was_reachable, is_new = presence.reachable, not presence.knows(edge)
        presence.hear(edge)
        is_back = presence.reachable and not was_reachable
        if is_back:
            for steward in self.room.stewards.values():
                steward.game.rewind()
        if is_back or is_new:
            self._call_the_roll(None)

    async def _look_for_dead_edges(self) -> None:
        if (cut_off := self.room.presence.forget_dead_edges()) is not None:
            for game_id in cut_off & self.room.stewards.keys():
                self.room.stewards[game_id].game.rewind()
            self._call_the_roll(None)

    def _call_the_roll(self, partitions: list[int] | None) -> None:
        self.room.presence.await_reports()
        notices.ROLL_CALL.announce(self._bus, {"gained": partitions})
        self.room.review_all()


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
