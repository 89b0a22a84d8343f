"""Runs the edge's application on uvicorn."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn

from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus
from facedown_server.contracts.games import follow_engines
from facedown_server.edge.app import create_app
from facedown_server.edge.limits import Limits
from facedown_server.edge.middleware import add_security_headers, answer_head_as_get, limit_requests
from facedown_server.edge.sockets.handlers import PING_SECONDS
from facedown_server.edge.sockets.socket_registry import SocketRegistry
from facedown_server.edge.sockets.websocket import DetachedSocket
from facedown_server.runtime.ports import listen_on
from facedown_server.runtime.settings import Settings

KEEP_ALIVE_SECONDS = 150
"""Longer than proxies keep an idle connection (Caddy: 120 s), so that none sends a request into one that is closing."""
_BACKLOG = 128
"""In a longer queue, a busy edge would reach each client only after it had given up, for ever. A client that finds
the queue full is retried by its own TCP, at no cost to us."""
_ACCEPTED_AT_ONCE = 16
"""In each turn of its loop, uvloop accepts one connection from each copy of the listener. A busy edge's turns are so
long that with one copy, the clients in the queue would give up."""
_LARGEST_FRAME = 4 * 1024 * 1024
"""An oversized frame of up to this size gets an error message. A larger one closes the socket without being read."""


class _ServerWithoutSignals(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn has no setting for this. On a signal it would close the sockets before `Presence` is stopped."""
        yield


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[list[Endpoint]]:
    limits = Limits(settings.rate_limits)
    registry = SocketRegistry(bus, limits)
    await follow_engines(bus)
    app = create_app(bus, settings, registry)
    config = uvicorn.Config(
        limit_requests(add_security_headers(answer_head_as_get(app)), limits, app.cors_config),
        ws=DetachedSocket,
        ws_per_message_deflate=False,
        ws_max_size=_LARGEST_FRAME,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=10,
        backlog=_BACKLOG,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.proxies),
        forwarded_allow_ips=settings.proxies,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=2,
    )
    server = _ServerWithoutSignals(config)
    with listen_on(settings.host, settings.port) as listener:
        copies = [listener.dup() for _ in range(_ACCEPTED_AT_ONCE)]
    serving = asyncio.create_task(server.serve(copies))
    await registry.start()
    try:
        yield []
    finally:
        registry.presence.stop()
        server.should_exit = True
        await serving
