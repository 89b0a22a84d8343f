"""Thinks for bots and referees. It keeps nothing between requests, so any replica can answer any of them."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from nats.aio.msg import Msg
from pydantic_core import from_json

from facedown.games.catalog import load_catalog
from facedown.protocol import subjects
from facedown.protocol.views import Summary
from facedown_server.ai.pool import Pool
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus, Handler
from facedown_server.runtime.settings import Settings


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[Mapping[str, Handler]]:
    # The engine reports any that fail to load.
    refereed = {kind for kind, game in load_catalog(settings.game_files).games.items() if game.referee}
    pool = Pool(settings.game_files)

    def look_ahead(message: Msg) -> None:
        game: Summary = from_json(message.data)["game"]
        if game["kind"] in refereed or any(seat["bot"] == "strong" for seat in game["seats"]):
            pool.prepare(game["kind"])

    await bus.listen(subjects.LOBBY, look_ahead)
    await bus.listen(calls.UNLISTED, look_ahead)
    yield {calls.THINK: pool.answer}
