"""What it costs a restarted edge to get its players back, with all that their pages then ask for."""

import asyncio
import os
import resource
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice, takewhile
from pathlib import Path

import uvloop

from facedown_server.engine.timing.presence import EDGE_TIMEOUT, ROLL_CALL_SECONDS
from tests.bench.cpu import cpu_seconds
from tests.bench.tabs import Tab
from tests.support.players import ok, persistently, started
from tests.support.stack import Server, until

PATIENCE_SECONDS = 150
THROTTLE_SECONDS = 0.1
HEARTBEAT_SECONDS = 5
OPENED_AT_ONCE = 40
_LISTENING = "0A"
PHRASES = ("Hello!", "Good luck.")
"""What each player has said, so that there is talk to fetch."""


def after_restart(server: Server, games: int, share: float) -> dict[str, float]:
    """Kills the edge under two pages a game, each of which has two sockets.

    Once the new edge listens, the server runs for only `share` of the time, as it would on a busy machine.

    `seconds` count from then until every page is level. `cpu_seconds` is that of all the server's processes from the
    kill until the server is quiet again. It has two parts that no page's return causes: `start_cpu_seconds`, which
    the edge used before it listened, and `idle_cpu_seconds`, which the server uses in as long a time once it is quiet.
    """
    tabs = [tab for _ in range(games) for tab in _table(server)]
    figures = uvloop.run(asyncio.wait_for(_restart_under(server, tabs, share), 4 * PATIENCE_SECONDS))
    figures["forfeited"] = _forfeited(server)
    return figures


def _table(server: Server) -> list[Tab]:
    game, *players = started(server)
    for phrase in PHRASES:
        for player in players:
            ok(player.post(f"/games/{game}/chat", text=phrase))
    return [Tab(server.port, game, seat, player.id, player.token) for seat, player in enumerate(players)]


async def _restart_under(server: Server, tabs: list[Tab], share: float) -> dict[str, float]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    tasks = []
    for first in range(0, len(tabs), OPENED_AT_ONCE):
        some = tabs[first : first + OPENED_AT_ONCE]
        tasks += [asyncio.create_task(tab.stay_connected()) for tab in some]
        await _until(lambda some=some: all(tab.is_level for tab in some))
    await _until_quiet(tabs)
    for tab in tabs:
        tab.setbacks = tab.drops = 0

    others = server.children()
    edge = others.pop("edge")
    killed_at, before = time.perf_counter(), {name: cpu_seconds([pid]) for name, pid in others.items()}
    os.kill(edge, signal.SIGKILL)
    start_cpu = await asyncio.to_thread(_cpu_until_listening, server, edge)
    listening_at, pids = time.perf_counter(), server.children()
    with _throttled(server, share):
        await _until(lambda: all(tab.is_level and tab.drops >= 2 for tab in tabs))
    seconds, missing = time.perf_counter() - listening_at, sum(2 - tab.sockets_up for tab in tabs)
    # The engine takes this long to notice that the old edge is dead, and to ask who is still there.
    await asyncio.sleep(killed_at + EDGE_TIMEOUT + ROLL_CALL_SECONDS - time.perf_counter())
    await _until_quiet(tabs)
    used = {name: cpu_seconds([pid]) - before.get(name, 0) for name, pid in pids.items()}
    connected_seconds = time.perf_counter() - listening_at - seconds / 2

    quiet_cpu = cpu_seconds(pids.values())
    await asyncio.sleep(HEARTBEAT_SECONDS)
    idle_share = (cpu_seconds(pids.values()) - quiet_cpu) / HEARTBEAT_SECONDS
    return {
        "seconds": seconds,
        "cpu_seconds": sum(used.values()),
        "start_cpu_seconds": start_cpu,
        "idle_cpu_seconds": idle_share * connected_seconds,
        **{f"{name}_cpu_seconds": each for name, each in used.items()},
        "setbacks": sum(tab.setbacks for tab in tabs),
        "missing": missing,
    }


async def _until(condition: Callable[[], bool], pause: float = 0.05) -> None:
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while not condition() and time.perf_counter() < deadline:
        await asyncio.sleep(pause)


async def _until_quiet(tabs: list[Tab]) -> None:
    """Waits for a second in which no page is sent an update, and none asks for anything."""
    before = None
    while before != (now := [(tab.version, len(tab.asked), tab.is_level) for tab in tabs]):
        before = now
        await asyncio.sleep(1)


@contextmanager
def _throttled(server: Server, share: float) -> Iterator[None]:
    """Stops and continues all of the server's processes, ten times a second."""
    done = threading.Event()

    def throttle() -> None:
        while share < 1 and not done.wait(share * THROTTLE_SECONDS):
            os.killpg(server.process.pid, signal.SIGSTOP)
            time.sleep((1 - share) * THROTTLE_SECONDS)
            os.killpg(server.process.pid, signal.SIGCONT)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _cpu_until_listening(server: Server, old_edge: int) -> float:
    """The new edge's last reading from before it listens, so that no work for a page can count as its start."""
    edge = until(lambda: (pid := server.children().get("edge")) != old_edge and pid, PATIENCE_SECONDS)
    before_listening = 0.0
    while True:
        used = cpu_seconds([edge])
        if _is_listening(server.port):
            return before_listening
        before_listening = used
        time.sleep(0.005)


def _is_listening(port: int) -> bool:
    """Connecting would not tell in time, since the pages fill the queue at once. Linux lists the listeners first."""
    with Path("/proc/net/tcp").open() as table:
        listeners = takewhile(lambda row: row[3] == _LISTENING, map(str.split, islice(table, 1, None)))
        return any(row[1].endswith(f":{port:04X}") for row in listeners)


def _forfeited(server: Server) -> int:
    """Nobody moves, so every game that has ended was lost to the restart."""
    ended, cursor = 0, ""
    while cursor is not None:
        query = {"status": "finished", "cursor": cursor}
        page = persistently(lambda query=query: server.http.get("/games", params=query))
        ended, cursor = ended + len(page["games"]), page["next"]
    return ended
