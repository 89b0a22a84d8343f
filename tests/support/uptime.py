"""The time that is left in slow games."""

import asyncio
import time

from facedown.protocol.moments import moment, seconds_between
from facedown_server.stores import uptime
from tests.support.players import persistently
from tests.support.stack import in_background


def hours_left(player, game):
    [timer] = persistently(lambda: player.get(f"/games/{game}"))["timers"]
    return round(seconds_between(moment(time.time()), timer["ends_at"]) / 3600, 1)


def let_pass(server, seconds):
    """Puts the uptime clock forward, as another engine would that had run for that much longer."""

    async def write():
        async with server.bus() as bus:
            target = await uptime.read(bus) + seconds
            # The engine's own write may overtake this one. Once it has read this, it writes more.
            while (stored := await uptime.read(bus)) < target + 0.01:
                if stored < target - 0.01:
                    await uptime.write(bus, target)
                await asyncio.sleep(0.05)

    in_background(write())
