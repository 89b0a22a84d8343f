"""Many slow games that wait: the memory they take, the time to start with them, and how late their deadlines end."""

import asyncio
import json
import time
from datetime import datetime
from statistics import median

from facedown.client import Client
from facedown.protocol import subjects
from tests.bench import inside
from tests.bench.footprint import descendants, pss_mb
from tests.support.players import Player, ok

USERS = 1000
GAMES_A_SECOND = 100
_SETTLE_SECONDS = 15
_STARTS = 3


def memory_mb(server):
    """Of all the Python processes together, and of NATS."""
    sizes = {name: pss_mb(descendants(pid)) for name, pid in server.children().items()}
    sizes["up"] = pss_mb([server.process.pid])
    nats = sizes.pop("nats")
    return {"python": sum(sizes.values()), "nats": nats, "each": {name: round(mb) for name, mb in sizes.items()}}


def restarts(server):
    """Stops and starts the server a few times. Returns the median seconds to be ready, and those it was away in all."""
    ready, away = [], 0
    for _ in range(_STARTS):
        stopped_at = time.perf_counter()
        server.stop()
        begun = time.perf_counter()
        server.start()
        ready.append(time.perf_counter() - begun)
        away += time.perf_counter() - stopped_at
        time.sleep(_SETTLE_SECONDS / _STARTS)
    return median(ready), away


def settled_memory(server):
    """The list has been read, so whatever the lobby keeps for it is counted."""
    ok(Player(server).get("/games"))
    time.sleep(_SETTLE_SECONDS)
    return memory_mb(server)


async def fill(server, games, move_seconds):
    """Starts the games at an even pace, each by an invitation. Returns each one's deadline, by id."""
    sessions, deadlines = [server.log_in(f"Player {number}") for number in range(USERS)], {}
    numbers, begun = iter(range(games)), time.monotonic()

    async def start_some():
        async with Client(server.url) as client:
            for number in numbers:
                await asyncio.sleep(begun + number / GAMES_A_SECOND - time.monotonic())
                host, guest = sessions[number % USERS], sessions[(number + 1) % USERS]
                client.token = host["token"]
                table = await client.open("war", invite=[guest["user"]["id"]], options={"move_seconds": move_seconds})
                client.token = guest["token"]
                view = await client.join(table["id"])
                deadlines[view["id"]] = datetime.fromisoformat(view["timers"][0]["ends_at"]).timestamp()

    await asyncio.gather(*(start_some() for _ in range(8)))
    return deadlines


async def ends(server, deadlines, give_up_at):
    """When a subscriber heard of each game's end by `timeout`. Asking for a game would wake it."""
    heard = {}

    def note(message):
        game = json.loads(message.data)["game"]
        if game["result"] and game["result"]["reason"] == "timeout":
            heard.setdefault(game["id"], time.time())

    async with server.bus() as bus:
        await bus.listen(subjects.LOBBY, note)
        while len(heard) < len(deadlines) and time.time() < give_up_at:
            await asyncio.sleep(0.5)
    return heard


def measure(games):
    # The last quarter of a move's time begins with a reminder, which wakes the game. The rest is measured before that.
    move_seconds = round((1.5 * games / GAMES_A_SECOND + 90) / 0.75)
    with inside.server() as server:
        empty_ready, _ = restarts(server)
        empty = settled_memory(server)
        deadlines = asyncio.run(fill(server, games, move_seconds))
        filled = settled_memory(server)
        ready, away = restarts(server)
        restarted = settled_memory(server)
        assert time.time() < min(deadlines.values()) + away, "This machine was too slow to open the games in time."
        heard = asyncio.run(ends(server, deadlines, max(deadlines.values()) + away + 120))
    late = sorted(heard[game] - deadlines[game] - away for game in heard)
    return {
        "memory": {"empty": empty, "filled": filled, "restarted": restarted},
        "ready": (ready, empty_ready),
        "late": late,
        "missed": games - len(heard),
    }
