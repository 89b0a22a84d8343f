"""The routes that tell what can be played and what is being played."""

import time
from typing import Annotated, Literal

from litestar import Response, get
from litestar.di import NamedDependency, Provide
from litestar.params import FromQuery, QueryParameter

from facedown.protocol import messages
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown.protocol.views import Snapshot, Status
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls, lobby_calls
from facedown_server.contracts.engine_calls import ViewRequest
from facedown_server.contracts.game_list import ListRequest, read_cursor
from facedown_server.contracts.games import view_game
from facedown_server.edge.checks.logins import OPTIONAL_LOGIN, required_caller
from facedown_server.edge.checks.parameters import KindName, PositiveNumber, UserFilter
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.context import context_of
from facedown_server.edge.responses import json_response

_FULL_PAGE = PositiveNumber(messages.GAMES_PER_PAGE)


@get("/time", summary="The server's clock, against which timers end")
async def server_time() -> Response[messages.ServerTime]:
    return json_response(messages.ServerTime(now=moment(time.time())))


@get("/kinds", summary="The games that can be played here")
async def kinds(request: HttpRequest, bus: NamedDependency[Bus]) -> Response[messages.Kinds]:
    offered = await engine_calls.KINDS.call(bus, {})
    offered["chat"] = context_of(request).chat
    return json_response(offered)


async def _provide_full_page(
    request: HttpRequest,
    bus: NamedDependency[Bus],
    status: FromQuery[Literal[Status, ""]] = "",
    kind: KindName = "",
    mine: Annotated[bool, QueryParameter(description="Only the caller's own games. This needs a login")] = False,
    user: UserFilter = "",
    cursor: Annotated[str, QueryParameter(description="The `next` of the page before")] = "",
) -> ListRequest:
    """The request for a full page. It is a dependency so that a bad filter or login is refused before a bad `limit`."""
    before = read_cursor(cursor)
    if cursor and not before:
        raise Refused("That cursor did not come from this list. Pass on `next` as it is.", "INVALID_REQUEST")
    user_id = (await required_caller(request, bus)).user["id"] if mine else None
    if user and mine:
        raise Refused("Ask for “mine” or for a “user”, but not both.", "INVALID_REQUEST")
    page: ListRequest = {
        "status": status or None,
        "kind": kind or None,
        "user": user_id,
        "before": before,
        "limit": messages.GAMES_PER_PAGE,
    }
    if user:
        page["player"] = user
    return page


@get(
    "/games",
    summary="List games, newest first",
    dependencies={"page": Provide(_provide_full_page)},
    security=OPTIONAL_LOGIN,
)
async def list_games(
    bus: NamedDependency[Bus],
    page: NamedDependency[ListRequest],
    limit: Annotated[
        PositiveNumber, QueryParameter(description="More than the default is cut down to it")
    ] = _FULL_PAGE,
) -> Response[messages.GameList]:
    page["limit"] = min(int(limit), page["limit"])
    return json_response(await lobby_calls.GAMES.call_encoded(bus, page))


@get("/games/{game_id:str}", summary="The caller's snapshot")
async def snapshot(bus: NamedDependency[Bus], viewer: NamedDependency[ViewRequest]) -> Response[Snapshot]:
    return json_response(await view_game(bus, viewer))


ROUTES = [server_time, kinds, list_games, snapshot]
