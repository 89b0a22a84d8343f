"""ASGI middleware. Litestar runs its own middleware only for a request that has a route, so most of this wraps it."""

from typing import Any

from litestar.config.cors import CORSConfig
from litestar.datastructures import Headers
from litestar.enums import ScopeType
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from pydantic_core import to_json

from facedown.protocol.errors import Refused
from facedown_server.edge.limits import Limits, address_of

_POLICY_HEADER = b"content-security-policy"
_POLICY = b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_SECURITY_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


def limit_requests(app: ASGIApp, limits: Limits, cors: CORSConfig | None) -> ASGIApp:
    """Counts every request, and every socket's handshake, against the limit of the client's address."""

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            # A browser hides a refused preflight from its page, which can read the refusal of the request itself.
            if scope.get("method") != "OPTIONS":
                limits.count_request(address_of(scope["client"]))
        except Refused as refusal:
            await _send_refusal(refusal, cors, scope, send)
        else:
            await app(scope, receive, send)

    return limited


async def _send_refusal(refusal: Refused, cors: CORSConfig | None, scope: Scope, send: Send) -> None:
    headers = {"content-type": "application/json", "retry-after": str(refusal.retry_after)}
    if cors and cors.is_origin_allowed(origin := Headers.from_scope(scope).get("origin", "")):
        headers |= {**cors.simple_headers, "access-control-allow-origin": origin}
    kind = "http.response" if scope["type"] == ScopeType.HTTP else "websocket.http.response"
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    start: Any = {"type": f"{kind}.start", "status": refusal.status, "headers": encoded}
    body: Any = {"type": f"{kind}.body", "body": to_json(refusal.problem())}
    await send(start)
    await send(body)


def add_security_headers(app: ASGIApp) -> ASGIApp:
    async def secured(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = headers = [*message["headers"], *_SECURITY_HEADERS]
                # A game's picture has a stricter policy of its own, which allows its inline styles.
                if all(name != _POLICY_HEADER for name, _ in headers):
                    headers.append((_POLICY_HEADER, _POLICY))
            await send(message)

        await app(scope, receive, send_with_headers if scope["type"] == ScopeType.HTTP else send)

    return secured


def answer_head_as_get(app: ASGIApp) -> ASGIApp:
    """Litestar's GET routes refuse HEAD, and it has no setting for that. The HTTP server leaves the body out."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == ScopeType.HTTP and scope["method"] == "HEAD":
            # The server's own scope must go on saying HEAD.
            scope = scope.copy()
            scope["method"] = "GET"
        await app(scope, receive, send)

    return answer


class CompressOnlyGets(CompressionMiddleware):
    """Litestar sets up 256 KB of compressor for each response, however small. Only a GET has a large response."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (super().__call__ if scope.get("method") == "GET" else self.app)(scope, receive, send)
