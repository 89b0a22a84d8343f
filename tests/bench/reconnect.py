"""How long a restarted edge takes to get its sockets back, from clients that wait and retry as the web app does."""

import asyncio
import json
import os
import random
import resource
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.bench.cpu import cpu_seconds
from tests.support.players import persistently, started
from tests.support.stack import Server

# As in web/src/net/socket.ts, web/src/net/backoff.ts and web/src/table/connection.ts.
CONNECT_SECONDS = 8
SILENCE_SECONDS = 11
FIRST_PAUSE, LONGEST_PAUSE = 0.4, 2

PATIENCE_SECONDS = 150
THROTTLE_SECONDS = 0.1


class Tab:
    """A player's page. It is level once the server has sent it anything but an error."""

    def __init__(self, port: int, game: str, token: str) -> None:
        self.level = asyncio.Event()
        self.setbacks = 0
        """The attempts that timed out or were turned away."""
        self._url = f"ws://127.0.0.1:{port}/api/v1/games/{game}/ws"
        self._token = token
        self._stream: str | None = None
        self._version = self._failures = 0

    async def stay_connected(self) -> None:
        while True:
            try:
                await self._follow()
            except TimeoutError:
                self.setbacks += 1
            except (OSError, WebSocketException):
                pass
            self.level.clear()
            await asyncio.sleep(min(LONGEST_PAUSE, FIRST_PAUSE * 2**self._failures) * random.uniform(0.5, 1))
            self._failures += 1

    async def _follow(self) -> None:
        url = self._url + (f"?stream={self._stream}&after={self._version}" if self._stream else "")
        options = {"open_timeout": CONNECT_SECONDS, "close_timeout": 0, "ping_interval": None, "compression": None}
        async with connect(url, subprotocols=["facedown", f"bearer.{self._token}"], proxy=None, **options) as socket:
            while True:
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = json.loads(await socket.recv())
                if message["type"] == "error":
                    self.setbacks += 1
                    continue
                self._stream, self._version = message.get("stream", self._stream), message["version"]
                self._failures = 0
                self.level.set()


def after_restart(server: Server, games: int, share: float) -> dict[str, float]:
    """Kills the edge under two sockets a game. The seconds count from when the new edge listens.

    From then on, the server runs for only `share` of the time, as it would on a busy machine.
    """
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    tables = [started(server) for _ in range(games)]
    tabs = [Tab(server.port, game, player.token) for game, *players in tables for player in players]
    figures = asyncio.run(asyncio.wait_for(_restart_under(server, tabs, share), 3 * PATIENCE_SECONDS))
    figures["forfeited"] = _forfeited(server)
    return figures


async def _restart_under(server: Server, tabs: list[Tab], share: float) -> dict[str, float]:
    tasks = []
    for tab in tabs:
        tasks.append(asyncio.create_task(tab.stay_connected()))
        await tab.level.wait()
    os.kill(server.children()["edge"], signal.SIGKILL)
    while any(tab.level.is_set() for tab in tabs):
        await asyncio.sleep(0.05)
    await _until_listening(server.port)
    pids = server.children().values()
    begun, cpu_before = time.perf_counter(), cpu_seconds(pids)
    with _throttled(server, share):
        while not all(tab.level.is_set() for tab in tabs) and time.perf_counter() < begun + PATIENCE_SECONDS:
            await asyncio.sleep(0.05)
    return {
        "seconds": time.perf_counter() - begun,
        "cpu_seconds": cpu_seconds(pids) - cpu_before,
        "setbacks": sum(tab.setbacks for tab in tabs),
        "missing": sum(not tab.level.is_set() for tab in tabs),
    }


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


async def _until_listening(port: int) -> None:
    while True:
        with suppress(OSError):
            _, writer = await asyncio.open_connection("127.0.0.1", port)
            return writer.close()
        await asyncio.sleep(0.05)


def _forfeited(server: Server) -> int:
    """Nobody moves, so every game that has ended was lost to the restart."""
    ended, cursor = 0, ""
    while cursor is not None:
        query = {"status": "finished", "cursor": cursor}
        page = persistently(lambda query=query: server.http.get("/games", params=query))
        ended, cursor = ended + len(page["games"]), page["next"]
    return ended
