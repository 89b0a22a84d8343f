"""Wires the engine to NATS, and keeps it in step with the edges."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import get_args

import structlog
from nats.aio.msg import Msg
from pydantic_core import from_json

from facedown.games.catalog import installed_games
from facedown.protocol.errors import Refused
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus, Handler
from facedown_server.bus.settings import Settings
from facedown_server.bus.tables import Tables
from facedown_server.engine.ownership import Ownership
from facedown_server.engine.presence import ROLL_CALL_SECONDS
from facedown_server.engine.requests import Requests
from facedown_server.engine.room import Room

log = structlog.get_logger()


class Engine:
    def __init__(self, bus: Bus, room: Room) -> None:
        self._bus = bus
        self._room = room
        self._ownership = Ownership(bus)
        self._all_loaded = False

    async def start(self, handlers: Mapping[str, Handler]) -> None:
        bus = self._bus
        bus.on_reconnect.append(self._reconnected)
        await self._ownership.claim(lambda message: bus.answer(message, handlers[message.subject.rpartition(".")[2]]))
        await bus.listen(calls.EDGE_ALIVE, self._edge_heard)
        bus.every(0.5, self._look_for_dead_edges)
        bus.every(1, self._load_live_games)

    async def _load_live_games(self) -> None:
        """Games that nobody asks for have timers too, and a summary that may lag their log."""
        if self._all_loaded:
            return
        self._all_loaded = True
        try:
            for game_id in filter(self._ownership.owns, await self._room.journal.games()):
                try:
                    await self._room.find(game_id, even_finished=True)
                except Refused as refusal:
                    self._all_loaded &= refusal.code != "UNAVAILABLE"
                except ValueError:
                    log.exception("cannot load a game", game=game_id)
        except Refused:
            self._all_loaded = False

    def _edge_heard(self, message: Msg) -> None:
        edge, presence = from_json(message.data)["edge"], self._room.presence
        was_reachable, was_known = presence.reachable, presence.knows(edge)
        presence.hear(edge)
        if not was_reachable:
            for steward in self._room.stewards.values():
                steward.game.rewind()
        if not (was_reachable and was_known):
            self._call_the_roll()

    async def _look_for_dead_edges(self) -> None:
        if self._room.presence.forget_dead_edges():
            self._call_the_roll()

    def _reconnected(self) -> None:
        self._all_loaded = False
        for steward in self._room.stewards.values():
            steward.game.stale = True
            steward.game.rewind()
        self._call_the_roll()

    def _call_the_roll(self) -> None:
        self._room.presence.await_reports()
        self._bus.spawn(self._bus.publish(calls.ROLL_CALL, {}))
        self._room.review_all()
        asyncio.get_running_loop().call_later(ROLL_CALL_SECONDS + 0.01, self._room.review_all)


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[Mapping[str, Handler]]:
    room = Room(bus, settings, await Tables.open(bus), installed_games())
    await room.journal.create()
    requests = Requests(room)
    await Engine(bus, room).start({verb: getattr(requests, verb) for verb in get_args(calls.EngineVerb)})
    yield {calls.KINDS: requests.kinds}
