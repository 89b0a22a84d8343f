"""The routes that show an installed game: its pictures, and a sample of its table."""

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath

from facedown.protocol.errors import Refused
from facedown.protocol.messages import Sample
from facedown_server.bus.connection import Bus
from facedown_server.contracts import ai_calls, engine_calls
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.context import context_of
from facedown_server.edge.responses import json_response, refusals

_SVG = "image/svg+xml"
_INERT = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
"""A picture that is opened by itself is a document of this origin. Under this policy it runs and loads nothing."""
_FOR_EVER = f"max-age={365 * 86400}, immutable"


@get(
    "/kinds/{kind:str}/pictures/{digest:str}/{file_name:str}",
    summary="One of a game's pictures, by the path that its rules or its kind give",
    media_type=_SVG,
    response_description="The picture as the installed game has it now",
    responses=refusals(404),
)
async def picture(
    request: HttpRequest,
    bus: NamedDependency[Bus],
    kind: FromPath[str],
    digest: FromPath[str],
    file_name: FromPath[str],
) -> Response[bytes]:
    if not file_name.endswith(".svg"):
        raise Refused("The name of a picture ends in .svg.", "NOT_FOUND")
    found = await engine_calls.PICTURE.call(bus, {"kind": kind, "name": file_name.removesuffix(".svg")})
    # A stored game has the path of the picture as it was then. What it gets in its place may change again.
    sharing = "private" if context_of(request).site["members_only"] else "public"
    caching = f"{sharing}, {_FOR_EVER}" if digest == found["digest"] else "no-cache"
    headers = {"Cache-Control": caching, "Content-Security-Policy": _INERT}
    return Response(found["svg"].encode(), media_type=_SVG, headers=headers)


@get("/kinds/{kind:str}/sample", summary="A made-up moment of a game, as seat 0 sees it", responses=refusals(404))
async def sample(bus: NamedDependency[Bus], kind: FromPath[str]) -> Response[Sample]:
    return json_response(await ai_calls.SAMPLE.call_encoded(bus, {"kind": kind}))


ROUTES = [picture, sample]
