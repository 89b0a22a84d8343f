"""What every request passes first, whether or not it has a route, and what a costly route adds to that."""

from typing import Any

from litestar.config.cors import CORSConfig
from litestar.datastructures import Headers
from litestar.enums import ScopeType
from litestar.handlers import BaseRouteHandler
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from pydantic_core import to_json

from facedown.protocol.errors import Refused
from facedown_server.edge.checks.limits import Limits, address_of
from facedown_server.edge.checks.logins import Connection, address

_POLICY = b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_COSTLY_WEIGHT = 20


async def costly(connection: Connection, handler: BaseRouteHandler) -> None:
    """The guard of a route that folds a whole log, or asks every process. The gate has counted it as one already."""
    connection.app.state.limits.request(address(connection), _COSTLY_WEIGHT - 1)


class Gate:
    def __init__(self, app: ASGIApp, limits: Limits, cors: CORSConfig | None) -> None:
        self._app = app
        self._limits = limits
        self._cors = cors

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        try:
            # A browser hides a refused preflight from its page, which can read the refusal of the request itself.
            if scope.get("method") != "OPTIONS":
                self._limits.request(address_of(scope["client"]))
        except Refused as refusal:
            await self._refuse(refusal, scope, send)
        else:
            await self._app(_head_as_get(scope), receive, send_guarded if scope["type"] == ScopeType.HTTP else send)

    async def _refuse(self, refusal: Refused, scope: Scope, send: Send) -> None:
        headers = {"content-type": "application/json", "retry-after": str(refusal.retry_after)}
        if self._cors and self._cors.is_origin_allowed(origin := Headers.from_scope(scope).get("origin", "")):
            headers |= {**self._cors.simple_headers, "access-control-allow-origin": origin}
        kind = "http.response" if scope["type"] == ScopeType.HTTP else "websocket.http.response"
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        start: Any = {"type": f"{kind}.start", "status": refusal.status, "headers": encoded}
        body: Any = {"type": f"{kind}.body", "body": to_json(refusal.problem())}
        await send(start)
        await send(body)


def _head_as_get(scope: Any) -> Any:
    """Litestar's GET routes refuse HEAD. uvicorn, whose own scope still says HEAD, leaves the body out."""
    return {**scope, "method": "GET"} if scope.get("method") == "HEAD" else scope
