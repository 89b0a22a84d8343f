"""uvicorn's websocket, which here outlives its route's handler.

Litestar routes the socket and accepts it. Were its handler to go on running, every socket would keep the request, the
scope and a dozen coroutines alive, and each frame would pass through all of them. This leans on uvicorn's private
parts, so its minor version is pinned.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from typing import Any

import structlog
from prometheus_client import Counter
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame
from websockets.protocol import OPEN

log = structlog.get_logger()

EXTENSION = "facedown.line"
MOST_UNSENT = 1024 * 1024
MOST_FRAGMENTS = 4096

SLOW_READERS = Counter("facedown_slow_readers", "Sockets closed for falling behind")


class _Unread(asyncio.Queue[Any]):
    def put_nowait(self, item: Any) -> None:
        """uvicorn's news of a disconnect, which has no handler left to read it."""


_UNREAD = _Unread()


class Line(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.take: Callable[[str | bytes], Awaitable[None]] | None = None
        """Given each frame in turn, once the handler has returned."""
        self.held = ExitStack()
        """Left when the socket has closed and its last frame has been taken."""
        self._untaken: list[str | bytes] = []
        self._is_busy = True

    def write(self, text: bytes) -> None:
        """Nobody waits for a slow reader: it is closed instead, and resumes later."""
        if not self._is_open:
            return
        if self.transport.get_write_buffer_size() > MOST_UNSENT:
            SLOW_READERS.inc()
            self.close(CloseCode.TRY_AGAIN_LATER)
        else:
            self.conn.send_text(text)
            self.transport.write(b"".join(self.conn.data_to_send()))

    def close(self, code: int) -> None:
        """Frames that have not been taken yet never will be."""
        self._untaken.clear()
        if self._is_open:
            self.conn.send_close(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self._wind_down()

    @property
    def _is_open(self) -> bool:
        return self.conn.state is OPEN and not self.transport.is_closing()

    async def run_asgi(self) -> None:
        self.scope["extensions"][EXTENSION] = {"line": self}
        try:
            with suppress(ClientDisconnected):
                await self.app(self.scope, self.receive, self.send)
        finally:
            self._forget_the_handshake()
            if self.take is None and not self.close_sent:
                self.transport.close()
            self._start_taking()

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self.close_sent:
            return
        try:
            self._untaken.append(data.decode() if self.curr_msg_data_type == "text" else data)
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA)
            return
        if not self._is_busy:
            self._start_taking()
        elif not self.read_paused:
            self.read_paused = True
            self.transport.pause_reading()

    def handle_cont(self, event: Frame) -> None:
        # Empty ones never add up to the largest size.
        if len(self.frames) < MOST_FRAGMENTS:
            super().handle_cont(event)
        else:
            self.close(CloseCode.MESSAGE_TOO_BIG)

    def handle_ping(self) -> None:
        if self.transport.is_closing():
            return
        super().handle_ping()
        if self.transport.get_write_buffer_size() > 2 * MOST_UNSENT:
            self.transport.abort()

    def handle_close(self, event: Frame) -> None:
        super().handle_close(event)
        self._wind_down()

    def handle_parser_exception(self) -> None:
        super().handle_parser_exception()
        self._wind_down()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._wind_down()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._settle()

    def _wind_down(self) -> None:
        """A transport waits to close until its last byte is sent, which a peer can put off for ever."""
        self.close_sent = True
        self.close_timer = self.close_timer or self.loop.call_later(self.close_timeout, self.transport.abort)
        # Not at once: the caller may be walking through the very sockets that this one leaves.
        self.loop.call_soon(self._settle)

    def _forget_the_handshake(self) -> None:
        """It is a third of an idle socket's memory. The parser keeps the request, so that is emptied."""
        self.request.headers.clear()
        del self.scope, self.response
        self.queue = _UNREAD

    def _start_taking(self) -> None:
        self._is_busy = True
        self._taking = self.loop.create_task(self._take_all())

    async def _take_all(self) -> None:
        try:
            while self._untaken and self.take:
                await self.take(self._untaken.pop(0))
        except Exception:
            log.exception("a frame could not be handled")
            self.close(CloseCode.INTERNAL_ERROR)
        self._is_busy = False
        self._settle()

    def _settle(self) -> None:
        if self._is_busy:
            return
        if self.read_paused and not self.transport.is_closing():
            self.read_paused = False
            self.transport.resume_reading()
        if not self._is_open:
            self.take = None
            self.held.close()
