"""The sending half of a socket."""

import asyncio
import time
from collections import deque
from contextlib import suppress
from typing import Any

from litestar import WebSocket
from litestar.exceptions import WebSocketDisconnect
from prometheus_client import Counter
from pydantic_core import to_json

from facedown.protocol.errors import Refused

LIMIT = 512
TRY_AGAIN = 1013

SLOW_READERS = Counter("facedown_slow_readers", "Sockets closed for falling behind")

Socket = WebSocket[Any, Any, Any]


class Outbox:
    """A bounded queue, so that nobody waits for a slow reader: it is closed instead, and resumes later."""

    def __init__(self, socket: Socket) -> None:
        self.sent_at = time.monotonic()
        self._socket = socket
        self._frames: deque[str] = deque()
        self._close_code: int | None = None
        self._wake = asyncio.Event()
        self._writer = asyncio.create_task(self._write())

    def send_text(self, text: str) -> None:
        if len(self._frames) >= LIMIT:
            SLOW_READERS.inc()
            self._frames.clear()
            self.close(TRY_AGAIN)
        elif self._close_code is None:
            self._frames.append(text)
            self.sent_at = time.monotonic()
            self._wake.set()

    def send(self, message: Any) -> None:
        self.send_text(to_json(message).decode())

    def refuse(self, refusal: Refused, action_id: str | None = None) -> None:
        self.send({"type": "error", "action_id": action_id, **refusal.problem()})

    def turn_away(self, refusal: Refused) -> None:
        """Says why, then closes with 4000 plus the HTTP status, or with "try again later"."""
        self.refuse(refusal)
        self.close(TRY_AGAIN if refusal.code == "UNAVAILABLE" else 4000 + refusal.status)

    def close(self, code: int) -> None:
        self._close_code = self._close_code or code
        self._wake.set()

    def stop(self) -> None:
        self._writer.cancel()

    async def _write(self) -> None:
        with suppress(OSError, RuntimeError, WebSocketDisconnect):
            while self._frames or self._close_code is None:
                if self._frames:
                    await self._socket.send({"type": "websocket.send", "text": self._frames.popleft(), "bytes": None})
                else:
                    self._wake.clear()
                    await self._wake.wait()
            await self._socket.close(self._close_code)
