"""Answers every failed request with the protocol's error body."""

from typing import Any

import structlog
from litestar import Request, Response
from litestar.exceptions import HTTPException

from facedown.protocol.errors import Code, Refused, game_not_found, user_not_found
from facedown.protocol.tournaments import tournament_not_found
from facedown_server.bus.errors import unavailable
from facedown_server.edge.bundle import INDEX
from facedown_server.edge.checks.validation import too_large
from facedown_server.edge.responses import json_response
from facedown_server.edge.routes import pages

log = structlog.get_logger()

_CODES: dict[int, Code] = {404: "NOT_FOUND", 405: "METHOD_NOT_ALLOWED"}
_ALLOWED_VALUES = {
    "status": "waiting, playing or finished",
    "mine": "true or false",
    "online": "true or false",
    "user": "a user's id",
}
"""For the query parameters where Litestar's own message does not say what would be right."""


def error_response(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    if isinstance(error, Refused):
        refusal = error
    elif isinstance(error, HTTPException) and error.status_code < 500:
        refusal = _from_litestar(error)
    else:
        log.error("request failed", path=request.url.path, exc_info=error)
        refusal = unavailable()
    if refusal.code == "NOT_FOUND" and _is_mistyped_page(request):
        # The app then shows the lobby. A redirect would hide the mistake of a proxy that leaves its prefix on the path.
        return pages.web_app(request, status=404)
    response = json_response(refusal.problem(), refusal.status)
    if refusal.retry_after or refusal.code == "UNAVAILABLE":
        response.set_header("Retry-After", str(refusal.retry_after or 1))
    return response


def _from_litestar(error: HTTPException) -> Refused:
    if error.status_code == 413:
        return too_large()
    if not (isinstance(error.extra, list) and error.extra):
        return Refused(f"{error.detail}.", _CODES.get(error.status_code, "INVALID_REQUEST"))
    parameter, cause = error.extra[0].get("key"), error.extra[0].get("message")
    if parameter == "game_id":
        return game_not_found()
    if parameter == "user_id":
        return user_not_found()
    if parameter == "tournament_id":
        return tournament_not_found()
    if parameter in _ALLOWED_VALUES:
        return Refused(f"“{parameter}” is {_ALLOWED_VALUES[parameter]}.", "INVALID_REQUEST")
    if str(cause).startswith("should "):
        return Refused(f"“{parameter}” {cause}.", "INVALID_REQUEST")
    return Refused(f"“{parameter}” is not valid: {cause}.", "INVALID_REQUEST")


def _is_mistyped_page(request: Request[Any, Any, Any]) -> bool:
    is_page = "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/")
    return is_page and INDEX.exists()
