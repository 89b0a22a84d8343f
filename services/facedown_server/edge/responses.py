"""The responses that routes have in common: JSON, and the refusals that a route declares."""

from typing import TypeVar, cast

from litestar import Response
from litestar.openapi import ResponseSpec
from pydantic_core import to_json

from facedown.protocol.errors import Problem
from facedown_server.bus.calls import Encoded
from facedown_server.edge.context import Connection

Body = TypeVar("Body")


def json_response(body: Body | Encoded[Body], status: int = 200) -> Response[Body]:
    """An `Encoded` reply of another service is passed on as it came, without being parsed."""
    content = body.json if isinstance(body, Encoded) else to_json(body)
    response = Response(
        content, status_code=status, media_type="application/json", headers={"Cache-Control": "no-store"}
    )
    return cast(Response[Body], response)


def refusals(*statuses: int) -> dict[int, ResponseSpec]:
    """For a route's `responses`. schema/openapi.py adds the statuses that follow from the route's signature."""
    return {status: ResponseSpec(Problem, generate_examples=False) for status in statuses}


def relative_root(connection: Connection) -> str:
    """The relative address of `/`, such as `../` from `/game/abc`. It is right under a proxy's path prefix too."""
    return "../" * (connection.scope["raw_path"].count(b"/") - 1) or "./"
