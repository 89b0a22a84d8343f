"""`facedown`, broken on purpose: its engine shows a move before storing it. The chaos checker must notice."""

import asyncio
from copy import copy, deepcopy

from facedown_server.cli.main import app
from facedown_server.engine.broadcast import broadcast
from facedown_server.engine.live_game import LiveGame

decide = LiveGame._decide


async def decide_and_show(game, command):
    decision = await decide(game, command)
    if command["type"] == "act":
        preview = copy(game.match)
        preview.history = deepcopy(game.history, {id(game.history.layout): game.history.layout})
        broadcast(game._around.bus, preview.history, decision.record, preview.commit(decision))
        # Long enough that a kill at any moment finds some game between the two.
        await asyncio.sleep(2)
    return decision


if __name__ == "__main__":
    LiveGame._decide = decide_and_show
    app()
