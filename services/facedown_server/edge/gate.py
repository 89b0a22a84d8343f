"""What every request passes first, whether or not it has a route."""

from typing import Any

from litestar.enums import ScopeType
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from pydantic_core import to_json

from facedown.protocol.errors import Refused
from facedown_server.edge.limits import Limits, address_of

_POLICY = b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_COSTLY = ("/updates", "/record", "/sgf", "/metrics")
"""These fold a whole log, or ask every process."""
_HEAVY = 20


class Gate:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app = app
        self._limits = limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        try:
            self._limits.request(address_of(scope["client"]), _HEAVY if scope["path"].endswith(_COSTLY) else 1)
        except Refused as refusal:
            kind = "http.response" if scope["type"] == ScopeType.HTTP else "websocket.http.response"
            headers = [(b"content-type", b"application/json"), (b"retry-after", str(refusal.retry_after).encode())]
            start: Any = {"type": f"{kind}.start", "status": refusal.status, "headers": headers}
            body: Any = {"type": f"{kind}.body", "body": to_json(refusal.problem())}
            await send(start)
            await send(body)
        else:
            await self._app(scope, receive, send_guarded if scope["type"] == ScopeType.HTTP else send)
