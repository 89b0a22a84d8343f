"""Turns the JSON of a body or a frame into a checked model, or into a refusal that names the cause."""

import secrets
from typing import Any, TypeVar

import litestar
from litestar.handlers import BaseRouteHandler
from pydantic import ValidationError
from pydantic_core import from_json

from facedown.protocol.errors import Refused, explain
from facedown.protocol.requests import MAX_BYTES, Request
from facedown_server.edge.context import Connection

Model = TypeVar("Model", bound=Request)
_MAX_DEPTH = 16


def too_large() -> Refused:
    return Refused(f"That is too large: a request can have at most {MAX_BYTES // 1024} KiB.", "TOO_LARGE")


def read_json(data: bytes | str) -> dict[str, Any]:
    try:
        value = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise Refused(f"That is not valid JSON: {error}.", "INVALID_REQUEST") from None
    if not isinstance(value, dict):
        raise Refused("Expected a JSON object.", "INVALID_REQUEST")
    # A move's frame has so few brackets that it cannot be nested too deeply, which saves walking through it.
    if isinstance(data, str) and data.count("{") + data.count("[") <= _MAX_DEPTH:
        return value
    level: list[Any] = [value]
    for _ in range(_MAX_DEPTH):
        nested = (each for outer in level for each in (outer.values() if isinstance(outer, dict) else outer))
        if not (level := [each for each in nested if isinstance(each, dict | list)]):
            return value
    raise Refused(f"That JSON is nested more than {_MAX_DEPTH} levels deep.", "INVALID_REQUEST")


def validated(model: type[Model], value: dict[str, Any]) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise Refused(explain(error), "INVALID_REQUEST") from None


def command_id(sent: str | None) -> str:
    """Every command gets an id, since a request can reach two engines while one takes over from the other."""
    return sent or f"~{secrets.token_hex(8)}"


def body_model(handler: BaseRouteHandler) -> type[Request] | None:
    data = handler.parsed_fn_signature.parameters.get("data")
    return data.annotation if data else None


class HttpRequest(litestar.Request[Any, Any, Any]):
    """A request whose body is checked as a frame is: strictly, and with our own messages."""

    _data: Request | None = None

    async def body(self) -> bytes:
        """A missing body counts as an empty object, since most fields are optional."""
        return await super().body() or b"{}"

    async def json(self) -> Any:
        """The body as the model of the handler's `data`, or None if the handler takes no body."""
        if self._data is None and (model := body_model(self.route_handler)):
            self._data = validated(model, read_json(await self.body()))
        return self._data


async def check_body(connection: Connection, _: BaseRouteHandler) -> None:
    """A guard, so that a bad body is refused before the login is looked up or the route's cost is counted."""
    if isinstance(connection, HttpRequest):
        await connection.json()
