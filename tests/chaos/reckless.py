"""`facedown`, broken on purpose: its engine shows a move before storing it. The chaos checker must notice."""

import asyncio
from copy import copy, deepcopy

from facedown_server.cli.main import app
from facedown_server.engine.game.broadcast import broadcast
from facedown_server.engine.game.live_game import LiveGame

decide = LiveGame._decide


async def decide_and_show(game, command, reading):
    decision, *rest = await decide(game, command, reading)
    if command["type"] == "act":
        preview = copy(game.match)
        preview.history = deepcopy(game.history, {id(game.history.layout): game.history.layout})
        broadcast(game._deps.bus, preview.history, decision.record, preview.commit(decision))
        # Long enough that a kill at any moment finds some game between the two.
        await asyncio.sleep(2)
    return decision, *rest


if __name__ == "__main__":
    LiveGame._decide = decide_and_show
    app()
