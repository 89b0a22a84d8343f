"""How long a move takes between two people, on an idle server and while strong bots think in 20 other games.

python -m tests.bench.bot_load
"""

import asyncio
import re
import statistics
import tempfile
import time
from itertools import cycle, islice

from facedown.client import Client
from tests.support.stack import Server

BOT_GAMES = 20
SECONDS = 30
TABLES = [("zing", {}), ("splendor", {}), ("phantom_go", {"size": 9})]


async def keep_bots_playing(client, kind, options):
    while True:
        game = await client.open(kind, seats=2, seat=None, bots=["strong", "strong"], options=options)
        async with client.follow(game["id"]) as following:
            await following.wait_for(lambda view: view["result"])


async def latencies(ada, bo):
    """In War, at ten moves a second: from sending a move until the opponent has its update."""
    found, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        game = (await ada.open("war"))["id"]
        await bo.join(game)
        async with ada.follow(game) as first, bo.follow(game) as second:
            while time.monotonic() < end and not first.view["result"]:
                await asyncio.sleep(0.1)
                mover, other = (first, second) if first.view["legal"] else (second, first)
                seen, start = other.view["version"], time.perf_counter()
                acting = asyncio.create_task(mover.act({"type": "play_turn"}))
                await other.wait_for(lambda view, seen=seen: view["version"] > seen)
                found.append(1000 * (time.perf_counter() - start))
                await acting
    cuts = statistics.quantiles(found, n=100)
    return f"{len(found)} moves, median {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms"


def thinking(server):
    metrics = server.http.get(f"{server.url}/metrics").text
    return [float(re.search(rf"facedown_think_seconds_{part}\S* (\S+)", metrics)[1]) for part in ("count", "sum")]


async def measure(server):
    async with Client(server.url) as ada, Client(server.url) as bo, Client(server.url) as host:
        for client, name in ((ada, "Ada"), (bo, "Bo"), (host, "Host")):
            await client.log_in(name)
        print("Idle:", await latencies(ada, bo))
        bots = [asyncio.create_task(keep_bots_playing(host, *each)) for each in islice(cycle(TABLES), BOT_GAMES)]
        await asyncio.sleep(SECONDS)
        before, fallbacks = thinking(server), server.output.count("no usable answer")
        print(f"With {BOT_GAMES} bot games:", await latencies(ada, bo))
        moves, seconds = (after - earlier for after, earlier in zip(thinking(server), before, strict=True))
        fallbacks = server.output.count("no usable answer") - fallbacks
        print(f"Bots: {moves:.0f} moves, given {seconds / moves:.3f} s on average; {fallbacks} played at random")
        for task in bots:
            task.cancel()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder, {"FACEDOWN_BOT_DELAY_SECONDS": "0"}) as running:
        asyncio.run(measure(running))
