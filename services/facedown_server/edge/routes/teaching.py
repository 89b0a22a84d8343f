"""The routes on which the strong bot teaches: a hint during a game, and a review after it."""

from typing import Annotated, cast

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler
from litestar.params import QueryParameter
from litestar.types import Guard

from facedown.protocol.teaching import Hint, Review
from facedown_server.bus.connection import Bus
from facedown_server.contracts import log_calls
from facedown_server.contracts.engine_calls import ViewRequest
from facedown_server.edge.checks.costs import EXPENSIVE, Cost
from facedown_server.edge.checks.file_requests import wants_file
from facedown_server.edge.checks.logins import REQUIRED_LOGIN, required_caller
from facedown_server.edge.checks.parameters import FIRST_PAGE, Cursor, WholeNumber, check_game_id
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.context import Connection
from facedown_server.edge.responses import json_response, refusals
from facedown_server.edge.routes.history import file_response


def _unless_file(name: str, cost: Cost) -> Guard:
    async def guard(connection: Connection, handler: BaseRouteHandler) -> None:
        if not await wants_file(connection, name):
            await cost(connection, handler)

    return guard


@get(
    "/games/{game_id:str}/hint",
    summary="What the strong bot would play in the caller's place",
    guards=[check_game_id, EXPENSIVE, _unless_file("hint", Cost("hints"))],
    security=REQUIRED_LOGIN,
    responses=refusals(403, 409),
)
async def hint(request: HttpRequest, bus: NamedDependency[Bus], viewer: NamedDependency[ViewRequest]) -> Response[Hint]:
    if await wants_file(request, "hint"):
        return cast(Response[Hint], await file_response(bus, viewer, "hint", request.query_params.get("view", "")))
    caller = await required_caller(request, bus)
    return json_response(await log_calls.HINT.call_encoded(bus, {"game": viewer["game"], "user": caller.user["id"]}))


@get(
    "/games/{game_id:str}/review",
    summary="A seat's decisions in a finished game, beside the strong bot's",
    guards=[check_game_id, EXPENSIVE, _unless_file("review", Cost("reviews"))],
    responses=refusals(403),
)
async def review(
    request: HttpRequest,
    bus: NamedDependency[Bus],
    viewer: NamedDependency[ViewRequest],
    seat: Annotated[WholeNumber | None, QueryParameter(description="By default, the caller's own")] = None,
    cursor: Cursor = FIRST_PAGE,
) -> Response[Review]:
    if await wants_file(request, "review"):
        return cast(Response[Review], await file_response(bus, viewer, "review", request.query_params.get("view", "")))
    page = log_calls.ReviewRequest(
        game=viewer["game"], user=viewer["user"], seat=None if seat is None else int(seat), cursor=int(cursor)
    )
    return json_response(await log_calls.REVIEW.call_encoded(bus, page))


ROUTES = [hint, review]
