"""Turning what a client sent into a checked request, or into a refusal that names the cause."""

import re
import secrets
from typing import Any, TypeVar

import litestar
from litestar.config.app import AppConfig
from litestar.exceptions import HTTPException
from litestar.plugins.pydantic import PydanticInitPlugin
from pydantic import ValidationError
from pydantic_core import from_json, to_json

from facedown.protocol.errors import Code, Refused, explain, game_not_found
from facedown.protocol.requests import MAX_BYTES, Request
from facedown_server.bus.calls import Encoded
from facedown_server.contracts.game_ids import GAME_ID

Model = TypeVar("Model", bound=Request)
_MAX_DEPTH = 16
_CODES: dict[int, Code] = {404: "NOT_FOUND", 405: "METHOD_NOT_ALLOWED", 413: "TOO_LARGE"}


def too_large() -> Refused:
    return Refused(f"That is too large: a request can have at most {MAX_BYTES // 1024} KiB.", "TOO_LARGE")


def read_json(data: bytes | str) -> dict[str, Any]:
    try:
        value = from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise Refused(f"That is not valid JSON: {error}.", "INVALID_REQUEST") from None
    if not isinstance(value, dict):
        raise Refused("Expected a JSON object.", "INVALID_REQUEST")
    if isinstance(data, str) and data.count("{") + data.count("[") <= _MAX_DEPTH:
        return value
    level: list[Any] = [value]
    for _ in range(_MAX_DEPTH):
        nested = (each for outer in level for each in (outer.values() if isinstance(outer, dict) else outer))
        if not (level := [each for each in nested if isinstance(each, dict | list)]):
            return value
    raise Refused(f"That JSON is nested more than {_MAX_DEPTH} levels deep.", "INVALID_REQUEST")


def validated(model: type[Model], value: Any) -> Model:
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise Refused(explain(error), "INVALID_REQUEST") from None


def checked_id(game_id: str) -> str:
    """Nothing else may become part of a subject."""
    if not re.fullmatch(GAME_ID, game_id):
        raise game_not_found()
    return game_id


def command_id(sent: str | None) -> str:
    """Every command gets one, since a request can reach two engines while one takes over from the other."""
    return sent or f"~{secrets.token_hex(8)}"


class JsonRequest(litestar.Request[Any, Any, Any]):
    """A missing body is an empty object, since most fields are optional."""

    async def body(self) -> bytes:
        return await super().body() or b"{}"

    async def json(self) -> Any:
        return read_json(await self.body())


def way_to_top(request: litestar.Request[Any, Any, Any]) -> str:
    """The relative address of `/`, such as `../` from `/game/abc`. It holds when a proxy serves us under a path."""
    return "../" * (request.scope["raw_path"].count(b"/") - 1) or "./"


class RequestDecoding(PydanticInitPlugin):
    """Bodies are checked as frames are: strictly, and with our own messages."""

    def on_app_init(self, app_config: AppConfig) -> AppConfig:
        decoder = (lambda model: isinstance(model, type) and issubclass(model, Request), validated)
        app_config = super().on_app_init(app_config)
        app_config.type_decoders = [decoder, *(app_config.type_decoders or ())]
        return app_config


def refusal_for(error: Exception) -> Refused | None:
    if isinstance(error, Refused):
        return error
    if not isinstance(error, HTTPException) or error.status_code >= 500:
        return None
    if error.status_code == 413:
        return too_large()
    message = f"{error.detail}."
    if isinstance(error.extra, list) and error.extra:
        message = f"“{error.extra[0].get('key')}” is not valid: {error.extra[0].get('message')}."
    return Refused(message, _CODES.get(error.status_code, "INVALID_REQUEST"))


def json_response(body: Any, status: int = 200) -> litestar.Response[Any]:
    content = body.json if isinstance(body, Encoded) else to_json(body)
    return litestar.Response(
        content, status_code=status, media_type="application/json", headers={"Cache-Control": "no-store"}
    )
