"""Holding a game's socket between tool calls, so that the seat counts as present while the model thinks."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

from facedown.client import ChatMessage, Client, Following, Refused, Snapshot
from facedown.client.retrying import PASSING
from facedown.protocol.messages import GameMessage
from facedown_server.cli.seat_history import SeatHistory

IDLE_SECONDS = 600.0
"""A client keeps this process long after a conversation has ended. The other players must not wait for ever."""


class Presence:
    """`connect` opens the socket. It comes back after an outage, and closes when no call has used it for long."""

    def __init__(self, client: Client, game_id: str) -> None:
        self._client, self._game_id = client, game_id
        self._following: Following | None = None
        self._task: asyncio.Task[None] | None = None
        self._trouble: Refused | None = None
        self._changed = asyncio.Event()
        self._used_at = 0.0
        self.history = SeatHistory(client)
        self.heard: dict[str, str] = {}
        """Who wrote each message of talk that has come, by the message's id."""

    async def connect(self) -> Snapshot:
        """Returns the newest view. Raises `Refused` if the table is gone or the server does not answer."""
        self._used_at, self._trouble = time.monotonic(), None
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._hold())
            self._task.add_done_callback(lambda _: self._changed.set())
        return await self.until(lambda view: True)

    async def until(self, condition: Callable[[Snapshot], object]) -> Snapshot:
        while not (self._following and condition(self._following.view)):
            if self._trouble:
                raise self._trouble
            if self._task is None or self._task.done():
                raise Refused("The connection to the table was closed.", "UNAVAILABLE")
            self._changed.clear()
            await self._changed.wait()
        return self._following.view

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    async def _hold(self) -> None:
        while (left := self._used_at + IDLE_SECONDS - time.monotonic()) > 0:
            try:
                await self._follow(left)
            except Refused as refusal:
                self._trouble = refusal
                self._changed.set()
                if refusal.code not in PASSING:
                    return

    async def _follow(self, left: float) -> None:
        async with self._client.follow(self._game_id, self._take, self._hear) as following:
            self._following, self._trouble = following, None
            self._changed.set()
            try:
                while left > 0:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(following.wait_for(lambda view: False), left)
                    left = self._used_at + IDLE_SECONDS - time.monotonic()
            finally:
                self._following = None

    def _take(self, message: GameMessage) -> None:
        self.history.hear(message)
        self._changed.set()

    def _hear(self, message: ChatMessage) -> None:
        self.heard[message["id"]] = message["user"]["id"]
        self._changed.set()
