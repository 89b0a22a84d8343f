"""What a guard needs of the running edge. Litestar injects dependencies into handlers, but not into guards."""

from dataclasses import dataclass
from typing import Any

from litestar.connection import ASGIConnection

from facedown.protocol.club import Site
from facedown_server.bus.connection import Bus
from facedown_server.edge.limits import Limits

Connection = ASGIConnection[Any, Any, Any, Any]
"""An HTTP request or a websocket."""


@dataclass(frozen=True)
class Context:
    bus: Bus
    limits: Limits
    origins: set[str]
    """The other sites whose pages may use this server."""
    chat: bool
    """Whether talk is turned on."""
    site: Site
    metrics_token: str | None


def context_of(connection: Connection) -> Context:
    context: Context = connection.app.state.context
    return context
