"""Following a game's talk across lost connections."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import cast

from facedown.protocol.chat import Chat, ChatFrame, ChatMessage
from facedown.protocol.errors import Refused


class TalkFollower:
    """Hands each message to `listener` once. It has a task of its own, so that play never waits for talk."""

    def __init__(self, read_history: Callable[[], Awaitable[Chat]], listener: Callable[[ChatMessage], None]) -> None:
        self._read_history = read_history
        self._listener = listener
        self._heard: set[str] = set()
        self._queue: asyncio.Queue[ChatMessage | None] = asyncio.Queue()
        """None stands for the history, which is read when its turn comes."""

    def catch_up(self) -> None:
        self._queue.put_nowait(None)

    def take(self, frame: ChatFrame) -> None:
        self._queue.put_nowait(cast(ChatMessage, {key: value for key, value in frame.items() if key != "type"}))

    async def run(self) -> None:
        while True:
            if message := await self._queue.get():
                self._hear(message)
                continue
            # A server may have talk turned off, and the game is followed all the same.
            history: list[ChatMessage] = []
            with suppress(Refused):
                history = (await self._read_history())["messages"]
            for message in history:
                self._hear(message)

    def _hear(self, message: ChatMessage) -> None:
        if message["id"] not in self._heard:
            self._heard.add(message["id"])
            self._listener(message)
