"""A player's page at a table as the server sees it: the web app's sockets, retries and requests, without a browser."""

import asyncio
import json
import random
import re
from collections.abc import Callable, Coroutine
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

# As in web/src/net/socket.ts, web/src/net/backoff.ts, web/src/net/http.ts and web/src/table/connection.ts.
CONNECT_SECONDS = 8
SILENCE_SECONDS = 11
REQUEST_SECONDS = 12
FIRST_PAUSE, LONGEST_PAUSE, LONGEST_URGENT_PAUSE = 0.4, 8, 2
GATHER_SECONDS = 0.4

_SOCKET_HEADERS = {
    "Pragma": "no-cache",
    "Cache-Control": "no-cache",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-US,en;q=0.9",
}
_REQUEST_HEADERS = {
    "Accept": "*/*",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-US,en;q=0.9",
    "Connection": "keep-alive",
    "Sec-Fetch-Dest": "empty",
    "Sec-Fetch-Mode": "cors",
    "Sec-Fetch-Site": "same-origin",
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0 Safari/537.36",
    "sec-ch-ua": '"Not:A-Brand";v="8", "Chromium";v="156"',
    "sec-ch-ua-mobile": "?0",
    "sec-ch-ua-platform": '"Linux"',
}

Message = dict[str, Any]


def _backoff(failures: int, longest: float = LONGEST_PAUSE) -> float:
    return min(longest, FIRST_PAUSE * 2 ** min(failures, 10)) * random.uniform(0.5, 1)


class Tab:
    """It has two sockets, the game's and the user's own."""

    def __init__(self, port: int, game: str, seat: int, user: str, token: str) -> None:
        self.setbacks = 0
        """The attempts that timed out or were turned away."""
        self.asked: list[str] = []
        """The path of each socket that has opened and of each request that was answered."""
        self.version = self.drops = 0
        self.sockets_up = 0
        """A socket is up once the server has sent it anything but an error."""
        self._port, self._game, self._seat, self._user = port, game, seat, user
        self._cookie = {"Cookie": f"facedown_token={token}"}
        self._stream: str | None = None
        self._idle_connections: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._fetches: set[asyncio.Task[None]] = set()
        self._is_gathering = self._awaits_talk = False

    @property
    def is_level(self) -> bool:
        return self.sockets_up == 2 and not (self._fetches or self._awaits_talk)

    async def stay_connected(self) -> None:
        await asyncio.gather(
            self._keep_open(self._game_path, self._on_game_message, LONGEST_URGENT_PAUSE, SILENCE_SECONDS),
            self._keep_open(lambda: "/api/v1/me/ws?all=true&catch_up=true", self._on_own_message, LONGEST_PAUSE, None),
        )

    def _game_path(self) -> str:
        resuming = f"stream={self._stream}&after={self.version}&seat={self._seat}&chat=true&catch_up=true"
        query = resuming if self._stream else "chat=true"
        return f"/api/v1/games/{self._game}/ws?{query}"

    def _on_game_message(self, message: Message, is_first: bool) -> None:
        self._stream, self.version = message.get("stream", self._stream), message.get("version", self.version)
        if is_first:
            self._awaits_talk = message["type"] != "snapshot"
        if message["type"] == "chat_history":
            self._awaits_talk = False
            if "chat" not in message:
                self._start(self._load(f"/api/v1/games/{self._game}/chat"))

    def _on_own_message(self, message: Message, is_first: bool) -> None:
        is_overview = message["type"] == "overview"
        if is_overview and "me" not in message:
            self._start(self._load("/api/v1/me"))
        if (message["type"] == "changed" or (is_overview and "games" not in message)) and not self._is_gathering:
            self._is_gathering = True
            self._start(self._load_own_games())

    async def _load_own_games(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        self._is_gathering = False
        await asyncio.gather(*(self._load(f"/api/v1/games?mine=true&status={each}") for each in ("waiting", "playing")))

    async def _keep_open(
        self, path: Callable[[], str], handle: Callable[[Message, bool], None], longest: float, silence: float | None
    ) -> None:
        failures = 0
        while True:
            is_up = False
            try:
                async with self._socket(opened := path()) as socket:
                    while True:
                        async with asyncio.timeout(silence):
                            message = json.loads(await socket.recv())
                        if message["type"] == "error":
                            self.setbacks += 1
                            continue
                        handle(message, not is_up)
                        if not is_up:
                            self.asked.append(opened)
                            is_up, failures, self.sockets_up = True, 0, self.sockets_up + 1
            except TimeoutError:
                self.setbacks += 1
            except (OSError, WebSocketException):
                pass
            self.sockets_up, self.drops = self.sockets_up - is_up, self.drops + is_up
            await asyncio.sleep(_backoff(failures, longest))
            failures += 1

    def _socket(self, path: str) -> connect:
        return connect(
            f"ws://127.0.0.1:{self._port}{path}",
            subprotocols=["facedown", f"user.{self._user}"],
            origin=f"http://127.0.0.1:{self._port}",
            additional_headers=_SOCKET_HEADERS | self._cookie,
            user_agent_header=_REQUEST_HEADERS["User-Agent"],
            open_timeout=CONNECT_SECONDS,
            close_timeout=0,
            ping_interval=None,
            proxy=None,
        )

    def _start(self, fetch: Coroutine[Any, Any, None]) -> None:
        self._fetches.add(task := asyncio.create_task(fetch))
        task.add_done_callback(self._fetches.remove)

    async def _load(self, path: str) -> None:
        failures = 0
        while not await self._get(path):
            self.setbacks += 1
            await asyncio.sleep(_backoff(failures))
            failures += 1
        self.asked.append(path)

    async def _get(self, path: str) -> bool:
        """Like a browser, this opens a connection only if none is idle. httpx would cost more CPU than the server."""
        headers = {"Host": f"127.0.0.1:{self._port}", "Facedown-User": self._user, **self._cookie, **_REQUEST_HEADERS}
        request = "\r\n".join(
            [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items()), "\r\n"]
        )
        idle = self._idle_connections = [each for each in self._idle_connections if not each[0].at_eof()]
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                reader, writer = idle.pop() if idle else await asyncio.open_connection("127.0.0.1", self._port)
                writer.write(request.encode())
                head = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        except (OSError, EOFError):
            return False
        self._idle_connections.append((reader, writer))
        return head.startswith(b"HTTP/1.1 200")
