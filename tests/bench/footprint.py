"""How much memory a whole server takes, and how soon a killed service is back."""

import asyncio
import os
import random
import re
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from statistics import quantiles

import httpx

from facedown.client import Client, Refused
from facedown.games.catalog import built_in_games
from facedown_server.ai.workers.workers import IDLE_SECONDS
from tests.bench import inside
from tests.support.players import Player, ok, started
from tests.support.stack import FACEDOWN, is_running, until

STRONG_MOVES = 10
CLUB_TABLES = [
    *[("hearts", 4, []), ("holdem", 6, []), ("werewolf", 7, []), ("fireworks", 4, []), ("zing", 4, [])],
    *[("splendor", 4, []), ("holdem", 5, []), ("phantom_go", 2, []), ("splendor", 2, ["strong"])],
    ("zing", 2, ["strong", "easy"]),
]
"""A kind, its people and its bots."""


def descendants(pid):
    yield pid
    with suppress(OSError):
        for listing in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in listing.read_text().split():
                yield from descendants(int(child))


def pss_mb(pids):
    """A page that several processes share is divided among them, so the sum counts it once."""
    kilobytes = 0
    for pid in pids:
        with suppress(OSError, TypeError):
            kilobytes += int(re.search(r"Pss:\s*(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1])
    return kilobytes / 1024


def memory_mb(server):
    return pss_mb(descendants(server.process.pid))


@contextmanager
def sampled(server):
    """Gives a list, which grows by the server's memory five times a second."""
    samples, done = [], threading.Event()

    def sample():
        while not done.wait(0.2):
            samples.append(memory_mb(server))

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        done.set()
        thread.join()


@contextmanager
def newly_installed():
    """A server that has compiled nothing yet."""
    with tempfile.TemporaryDirectory() as cache, inside.server({"NUMBA_CACHE_DIR": cache}) as server:
        yield server


def _strong_moves(server):
    metrics = server.http.get(f"{server.url}/metrics").text
    return float(re.search(r"facedown_think_seconds_count\S* (\S+)", metrics)[1])


def _play_strong_bots(server, kind, game):
    host, seats, enough = Player(server, "Host"), min(game.seats), _strong_moves(server) + STRONG_MOVES
    while _strong_moves(server) < enough:
        table = host.open(kind, seats=seats, seat=None, bots=["strong"] * seats)
        until(lambda table=table: time.sleep(1) or host.view(table)["result"] or _strong_moves(server) >= enough, 600)
        subprocess.run([FACEDOWN, "end", table, "--data-dir", server.data], capture_output=True)


def through_every_bot():
    """The memory when empty, at its peak while the strong bots of each game compile and play, and when idle again."""
    with newly_installed() as server:
        time.sleep(5)
        found = {"empty": memory_mb(server), "peaks": {}}
        for kind, game in built_in_games().items():
            if game.best_bot != "easy":
                with sampled(server) as samples:
                    _play_strong_bots(server, kind, game)
                found["peaks"][kind] = max(samples)
        found["after"] = memory_mb(server)
        time.sleep(IDLE_SECONDS + 10)
        return found | {"idle": memory_mb(server)}


def restart_seconds(server):
    """For each service: from SIGKILL until it has answered a player's request that needs it."""
    game, ada, _ = started(server)
    finished, bo, _ = started(server)
    ok(bo.act(finished, "resign"))

    def answers(request):
        with suppress(httpx.TransportError):
            return request().status_code == 200

    requests = {
        "edge": lambda: ada.get(f"/games/{game}"),
        "engine": lambda: ada.get(f"/games/{game}"),
        "lobby": lambda: ada.post("/sessions", name="Cy", cookie=False),
        "log": lambda: bo.get(f"/games/{finished}/record"),
        "ai": lambda: ada.get("/kinds/war/sample"),
    }
    # A service that dies within ten seconds of its start is restarted only after a pause.
    time.sleep(10)
    seconds = {}
    for name, request in requests.items():
        pid = server.children()[name]
        until(lambda request=request: answers(request))
        begun = time.perf_counter()
        os.kill(pid, signal.SIGKILL)
        # A request that reached the dying process would only measure the caller's time limit.
        until(lambda pid=pid: not is_running(pid))
        until(lambda request=request: answers(request))
        seconds[name] = time.perf_counter() - begun
    return seconds


def club_evening(minutes):
    """Forty people at ten tables play and talk, on a server that has one core and has compiled nothing yet."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with newly_installed() as server, sampled(server) as samples:
        os.sched_setaffinity(0, cores - {min(cores)} or cores)
        try:
            tally = asyncio.run(_play_at_every_table(server.url, minutes * 60))
        finally:
            os.sched_setaffinity(0, cores)
        cuts = quantiles(tally["waits"], n=100)
        return {
            "peak": max(samples),
            "last": samples[-1],
            "moves": len(tally["waits"]),
            "said": tally["said"],
            "games": tally["games"],
            "strong_moves": _strong_moves(server),
            "p50": cuts[49],
            "p99": cuts[98],
            "faults": server.output.count('"level": "error"') + server.output.count('"level": "warning"'),
        }


async def _play_at_every_table(url, seconds):
    tally = {"waits": [], "said": 0, "games": 0}
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
            for table in CLUB_TABLES:
                group.create_task(_keep_table_going(url, *table, tally))
    return tally


async def _keep_table_going(url, kind, people, bots, tally):
    clients = [Client(url) for _ in range(people)]
    for number, client in enumerate(clients):
        await client.log_in(f"Player {number}")
    while True:
        table = (await clients[0].open(kind, seats=people + len(bots), bots=bots))["id"]
        for client in clients[1:]:
            await client.join(table)
        await asyncio.gather(*(_play_and_talk(client, table, tally) for client in clients))
        tally["games"] += 1


async def _play_and_talk(client, table, tally):
    """Moves at random after one to three seconds, and says something with every third move."""
    async with client.notices(), client.follow(table, on_chat=lambda message: None) as game:
        for speaks in cycle((True, False, False)):
            if not await game.my_turn():
                return
            await asyncio.sleep(random.uniform(1, 3))
            # The turn may have passed meanwhile, and at night nobody may speak.
            with suppress(Refused, IndexError):
                action, begun = random.choice(game.view["legal"]), time.perf_counter()
                await game.act(action)
                tally["waits"].append(1000 * (time.perf_counter() - begun))
                if speaks:
                    await client.say(table, "That was the best that I had.")
                    tally["said"] += 1
