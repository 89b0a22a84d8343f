"""The Litestar application."""

from importlib.metadata import version
from typing import Any

import structlog
from litestar import Litestar, Request, Response, Router
from litestar.config.compression import CompressionConfig
from litestar.datastructures import State
from litestar.middleware.compression import CompressionMiddleware
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.types import Receive, Scope, Send

from facedown.protocol.requests import MAX_BYTES
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.edge.checks.origins import check_origin, cors_for, listed_origins
from facedown_server.edge.checks.validation import JsonRequest, RequestDecoding, json_response, refusal_for
from facedown_server.edge.routes import devices, files, games, pages, sessions, tally
from facedown_server.edge.schema.asyncapi import AsyncApiDocument
from facedown_server.edge.schema.reference import ReferencePage
from facedown_server.edge.sockets import handlers
from facedown_server.edge.sockets.socket_registry import Switchboard
from facedown_server.runtime.settings import Settings

log = structlog.get_logger()


class _Gzip(CompressionMiddleware):
    """Litestar sets up 256 KB of compressor for each response, however small. Only a GET has a large one."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (super().__call__ if scope.get("method") == "GET" else self.app)(scope, receive, send)


def create_app(bus: Bus, settings: Settings, switchboard: Switchboard) -> Litestar:
    origins = listed_origins(settings.origins)
    api = Router(
        "/api/v1",
        route_handlers=[
            *sessions.ROUTES,
            *devices.ROUTES,
            *games.ROUTES,
            *files.ROUTES,
            *handlers.ROUTES,
            *tally.ROUTES,
        ],
        before_request=_refuse_other_sites,
    )
    return Litestar(
        [api, *pages.ROUTES],  # type: ignore[list-item]
        state=State({"bus": bus, "switchboard": switchboard, "limits": switchboard.limits, "origins": origins}),
        cors_config=cors_for(origins) if origins else None,
        request_class=JsonRequest,
        request_max_body_size=MAX_BYTES,
        exception_handlers={Exception: _answer_error},
        compression_config=CompressionConfig("gzip", minimum_size=8192, gzip_compress_level=5, middleware_class=_Gzip),
        openapi_config=OpenAPIConfig(
            "Facedown", version("facedown"), render_plugins=[ReferencePage(), JsonRenderPlugin(), AsyncApiDocument()]
        ),
        plugins=[RequestDecoding()],
        logging_config=None,
    )


async def _refuse_other_sites(request: Request[Any, Any, Any]) -> None:
    if request.method != "GET":
        check_origin(request)


def _is_mistyped_page(request: Request[Any, Any, Any]) -> bool:
    is_page = "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/")
    return is_page and pages.INDEX.exists()


def _answer_error(request: Any, error: Exception) -> Response[Any]:
    refusal = refusal_for(error)
    if refusal is None:
        log.error("request failed", path=request.url.path, exc_info=error)
        refusal = unavailable()
    if refusal.code == "NOT_FOUND" and _is_mistyped_page(request):
        # It shows the lobby. A redirect would hide the mistake of a proxy that leaves its own prefix on the path.
        return pages.web_app(request, status=404)
    response = json_response(refusal.problem(), refusal.status)
    if refusal.retry_after or refusal.code == "UNAVAILABLE":
        response.set_header("Retry-After", str(refusal.retry_after or 1))
    return response
