"""Thinks for bots and referees. It keeps nothing between requests, so any replica can answer any of them."""

import asyncio
import threading
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from random import Random

from nats.aio.msg import Msg
from pydantic_core import from_json

from facedown.games.catalog import load_catalog
from facedown.kit.bots import think
from facedown.kit.game import dump_action
from facedown.protocol import subjects
from facedown.protocol.views import ActionJson
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus, Handler, unavailable
from facedown_server.bus.settings import Settings


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[Mapping[str, Handler]]:
    # The engine reports any that fail to load.
    kinds = load_catalog(settings.game_files).games
    cold = {kind: game.warm_up for kind, game in kinds.items() if game.warm_up}

    def warm_up(message: Msg) -> None:
        """Only once somebody plays that game. In a daemon, so that stopping does not wait for it."""
        if work := cold.pop(from_json(message.data)["game"]["kind"], None):
            threading.Thread(target=work, daemon=True).start()

    await bus.listen(subjects.LOBBY, warm_up)

    async def answer(request: calls.ThinkCall) -> ActionJson:
        snapshot = request["snapshot"]
        thought = asyncio.to_thread(think, kinds[snapshot["kind"]], snapshot, request["level"], Random())
        # Once the engine has given up, a thought that has not begun is dropped, so a backlog cannot grow.
        try:
            return dump_action(await asyncio.wait_for(thought, request["seconds"]))
        except TimeoutError:
            raise unavailable() from None

    yield {calls.THINK: answer}
