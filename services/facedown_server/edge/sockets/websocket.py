"""A websocket that lives on after its route's handler has returned.

Litestar routes the socket and accepts it. If the handler then went on running, as it usually does, every socket would
keep its request, its scope and a dozen coroutines alive, and an idle game would take half as much memory again.

This is the only file that uses uvicorn's private parts. So uvicorn's minor version is pinned, and
tests/services/edge/test_websocket.py fails when the class that is extended here changes.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import ExitStack, suppress
from typing import Any

import structlog
from prometheus_client import Counter
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame
from websockets.protocol import OPEN

log = structlog.get_logger()

MAX_UNSENT_BYTES = 1024 * 1024
MAX_FRAGMENTS = 4096
_PING_EARLY_SECONDS = 0.5
"""A ping that is nearly due is sent at once, which saves setting another timer."""
_EXTENSION = "facedown.detached_socket"

SLOW_READERS = Counter("facedown_slow_readers", "Sockets closed for falling behind")


class _DiscardingQueue(asyncio.Queue[Any]):
    def put_nowait(self, item: Any) -> None:
        """uvicorn puts the news of a disconnect in a queue, but no handler is left to read it."""


_DISCARDING_QUEUE = _DiscardingQueue()


class DetachedSocket(WebSocketsSansIOProtocol):
    """A route's handler accepts the socket, sets `on_frame`, adds to `cleanup`, and returns.

    From then on the edge uses `send_text`, `close` and `is_abandoned`. The other public methods override uvicorn's.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.on_frame: Callable[[str | bytes], Awaitable[None]] | None = None
        """Is awaited for one frame after another. If the handler returns without setting it, the socket closes."""
        self.cleanup = ExitStack()
        """Is unwound once the socket has closed and its last frame has been handled."""
        self._heard_at = 0.0
        self._waiting_frames: list[str | bytes] = []
        self._is_busy = True
        """The route's handler, or `on_frame`, is running."""

    @staticmethod
    def of(scope: Mapping[str, Any]) -> "DetachedSocket":
        socket: DetachedSocket = scope["extensions"][_EXTENSION]["socket"]
        return socket

    def send_text(self, utf8: bytes) -> None:
        """Never waits. A client that reads too slowly is closed instead, and catches up when it reconnects."""
        if not self._is_open:
            return
        if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            SLOW_READERS.inc()
            self.close(CloseCode.TRY_AGAIN_LATER)
        else:
            self.conn.send_text(utf8)
            self.transport.write(b"".join(self.conn.data_to_send()))

    def close(self, code: int) -> None:
        """Closes the socket, and drops the frames that are still waiting to be handled."""
        self._waiting_frames.clear()
        if self._is_open:
            self.conn.send_close(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self._finish_closing()

    async def is_abandoned(self) -> bool:
        """Whether the socket has closed, and left no frame to handle."""
        # The end of the connection may be waiting right behind the handshake. The loop reads it on its next turn.
        await asyncio.sleep(0)
        return not (self._is_open or self._waiting_frames)

    @property
    def _is_open(self) -> bool:
        return self.conn.state is OPEN and not self.transport.is_closing()

    async def run_asgi(self) -> None:
        self.scope["extensions"][_EXTENSION] = {"socket": self}
        try:
            with suppress(ClientDisconnected):
                await self.app(self.scope, self.receive, self.send)
        finally:
            self._forget_handshake()
            if self.on_frame is None and not self.close_sent:
                self.transport.close()
            self._start_handling_frames()

    def data_received(self, data: bytes) -> None:
        self._heard_at = self.loop.time()
        super().data_received(data)

    def send_keepalive_ping(self) -> None:
        """A client that has just sent something is alive, so only silence leads to a ping."""
        if (wait := self._heard_at + (self.ping_interval or 0) - self.loop.time()) > _PING_EARLY_SECONDS:
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self.close_sent:
            return
        try:
            self._waiting_frames.append(data.decode() if self.curr_msg_data_type == "text" else data)
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA)
            return
        if not self._is_busy:
            self._start_handling_frames()
        elif not self.read_paused:
            self.read_paused = True
            self.transport.pause_reading()

    def handle_cont(self, event: Frame) -> None:
        # The limit on a message's size does not stop an endless run of empty fragments.
        if len(self.frames) < MAX_FRAGMENTS:
            super().handle_cont(event)
        else:
            self.close(CloseCode.MESSAGE_TOO_BIG)

    def handle_ping(self) -> None:
        if self.transport.is_closing():
            return
        super().handle_ping()
        # A client that sends pings and never reads the pongs would fill our memory with them.
        if self.transport.get_write_buffer_size() > 2 * MAX_UNSENT_BYTES:
            self.transport.abort()

    def handle_close(self, event: Frame) -> None:
        super().handle_close(event)
        self._finish_closing()

    def handle_parser_exception(self) -> None:
        super().handle_parser_exception()
        self._finish_closing()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._finish_closing()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._resume_or_clean_up()

    def _finish_closing(self) -> None:
        self.close_sent = True
        # A transport does not close until its last byte is sent, which a client can put off for ever.
        self.close_timer = self.close_timer or self.loop.call_later(self.close_timeout, self.transport.abort)
        # The cleanup removes this socket from sets that our caller may be iterating over, so it has to wait.
        self.loop.call_soon(self._resume_or_clean_up)

    def _forget_handshake(self) -> None:
        """The handshake is a third of an idle socket's memory. The parser keeps the request, so that is emptied."""
        self.request.headers.clear()
        del self.scope, self.response
        self.queue = _DISCARDING_QUEUE

    def _start_handling_frames(self) -> None:
        self._is_busy = True
        self._frames_task = self.loop.create_task(self._handle_waiting_frames())

    async def _handle_waiting_frames(self) -> None:
        try:
            while self._waiting_frames and self.on_frame:
                await self.on_frame(self._waiting_frames.pop(0))
        except Exception:
            log.exception("a frame could not be handled")
            self.close(CloseCode.INTERNAL_ERROR)
        self._is_busy = False
        self._resume_or_clean_up()

    def _resume_or_clean_up(self) -> None:
        if self._is_busy:
            return
        if self.read_paused and not self.transport.is_closing():
            self.read_paused = False
            self.transport.resume_reading()
        if not self._is_open:
            self.on_frame = None
            self.cleanup.close()
