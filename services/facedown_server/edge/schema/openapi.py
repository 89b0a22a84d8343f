"""The OpenAPI document. Litestar finds the routes and their parameters; this adds logins, refusals and exact shapes."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args

from litestar import Litestar, Request
from litestar.handlers import HTTPRouteHandler
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.routes import HTTPRoute
from pydantic import TypeAdapter
from pydantic_core import to_json

from facedown.protocol.errors import Code, Problem, Refused
from facedown.protocol.logins import USER_HEADER
from facedown_server.edge.checks.logins import COOKIE, OPTIONAL_LOGIN, REQUIRED_LOGIN
from facedown_server.edge.checks.validation import body_model
from facedown_server.edge.responses import relative_root

Json = dict[str, Any]

SCHEMAS = "#/components/schemas/"

_SECURITY_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer", "description": "The `token` that logging in returns"},
    "cookie": {
        "type": "apiKey",
        "in": "cookie",
        "name": COOKIE,
        "description": f"Set by logging in. If a `{USER_HEADER}` header names another user, the request is refused",
    },
}


class OpenApiDocument(JsonRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: Json) -> bytes:
        # A server's URL is relative to the document's own, so it keeps a proxy's path prefix.
        return to_json({**document(request.app), "servers": [{"url": relative_root(request)}]})


@cache
def document(app: Litestar) -> Json:
    """It is made only once, since that takes as long as hundreds of ordinary requests."""
    draft: Json = app.openapi_schema.to_schema()
    models: list[Any] = [Problem]
    for path, method, handler in _operations(app):
        _complete(draft["paths"][path][method], method, handler)
        models += [body_model(handler), *get_args(handler.parsed_fn_signature.return_type.annotation)]
    # Litestar's own schemas leave out patterns and most bounds, and their `oneOf` refuses 3 for `int | float`.
    _, schemas = TypeAdapter.json_schemas(
        [(index, "validation", TypeAdapter(model)) for index, model in enumerate(dict.fromkeys(models))],
        ref_template=SCHEMAS + "{model}",
    )
    return {**draft, "components": {"schemas": schemas["$defs"], "securitySchemes": _SECURITY_SCHEMES}}


def _operations(app: Litestar) -> Iterator[tuple[str, str, HTTPRouteHandler]]:
    for route in app.routes:
        if isinstance(route, HTTPRoute):
            for handler in route.route_handlers:
                if handler.resolve_include_in_schema():
                    yield from ((route.path_format, method.lower(), handler) for method in handler.http_methods)


def _complete(operation: Json, method: str, handler: HTTPRouteHandler) -> None:
    arguments = handler.parsed_fn_signature.parameters
    if "caller" in arguments:
        operation["security"] = REQUIRED_LOGIN
    elif "viewer" in arguments:
        operation.setdefault("security", OPTIONAL_LOGIN)
    if model := body_model(handler):
        operation["requestBody"]["required"] = any(field.is_required() for field in model.model_fields.values())
    success = operation["responses"][str(handler.status_code)]
    if handler.status_code == 204:
        success.pop("content", None)
    statuses = sorted({*_implied_refusals(operation, method, handler), *(handler.responses or ())})
    operation["responses"] = {str(handler.status_code): success} | {str(each): _refusal(each) for each in statuses}


def _implied_refusals(operation: Json, method: str, handler: HTTPRouteHandler) -> list[int]:
    """The statuses that follow from what a route takes, and so need not be in its `responses`."""
    parameters = operation.get("parameters", ())
    has_body = "requestBody" in operation
    is_possible = {
        400: has_body or any(each["in"] == "query" for each in parameters),
        # A members-only site refuses a stranger, and any site refuses a login that is banned.
        401: "security" in operation or not handler.opt.get("open_to_all"),
        403: method != "get" or not handler.opt.get("open_to_all"),
        404: any(each["name"] == "game_id" for each in parameters),
        413: has_body,
        429: True,
        503: "bus" in handler.parsed_fn_signature.parameters or not handler.opt.get("open_to_all"),
    }
    return [status for status, possible in is_possible.items() if possible]


def _refusal(status: int) -> Json:
    codes = [code for code in get_args(Code) if Refused("", code).status == status]
    response: Json = {
        "description": ", ".join(codes),
        "content": {"application/json": {"schema": {"$ref": f"{SCHEMAS}Problem"}}},
    }
    if status in (429, 503):
        response["headers"] = {
            "Retry-After": {"description": "Seconds", "required": True, "schema": {"type": "integer"}}
        }
    return response
