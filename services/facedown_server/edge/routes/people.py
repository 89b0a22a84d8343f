"""The routes for finding people, their profiles, and blocking one."""

from typing import Annotated

from litestar import Response, delete, get, post
from litestar.di import NamedDependency
from litestar.params import QueryParameter

from facedown.protocol.people import Blocked, People, Profile
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.edge.checks.costs import Cost
from facedown_server.edge.checks.logins import OPTIONAL_LOGIN, Caller, optional_caller
from facedown_server.edge.checks.parameters import FIRST_PAGE, Cursor, NamePart, UserId
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.responses import json_response, refusals


@get("/users", summary="Find users by name", guards=[Cost("requests", weight=3)])
async def search(
    bus: NamedDependency[Bus],
    caller: NamedDependency[Caller],
    q: NamePart = "",
    online: Annotated[bool, QueryParameter(description="Only those who are online")] = False,
    plays: Annotated[str, QueryParameter(description="Only the bots that play this kind", max_length=32)] = "",
    cursor: Cursor = FIRST_PAGE,
) -> Response[People]:
    wanted = lobby_calls.SearchRequest(text=q, online=online, plays=plays, skip=int(cursor))
    return json_response(await lobby_calls.SEARCH.call_encoded(bus, wanted))


@get(
    "/users/{user_id:str}",
    summary="A user's profile",
    guards=[Cost("requests", weight=3)],
    security=OPTIONAL_LOGIN,
    responses=refusals(404),
)
async def profile(request: HttpRequest, bus: NamedDependency[Bus], user_id: UserId) -> Response[Profile]:
    caller = await optional_caller(request, bus)
    caller_id = caller.user["id"] if caller else None
    return json_response(await lobby_calls.PROFILE.call_encoded(bus, {"user": user_id, "caller": caller_id}))


@get("/me/blocks", summary="The users whom I have blocked", guards=[Cost("commands")])
async def blocked(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[Blocked]:
    return json_response(await lobby_calls.BLOCKED.call_encoded(bus, {"login": caller.login}))


@post(
    "/me/blocks/{user_id:str}",
    status_code=204,
    summary="Block a user's invitations and talk",
    guards=[Cost("commands")],
    responses=refusals(400, 404),
)
async def block(bus: NamedDependency[Bus], caller: NamedDependency[Caller], user_id: UserId) -> None:
    await lobby_calls.BLOCK.call(bus, {"login": caller.login, "user": user_id, "blocked": True})


@delete("/me/blocks/{user_id:str}", summary="Unblock a user", guards=[Cost("commands")], responses=refusals(400, 404))
async def unblock(bus: NamedDependency[Bus], caller: NamedDependency[Caller], user_id: UserId) -> None:
    await lobby_calls.BLOCK.call(bus, {"login": caller.login, "user": user_id, "blocked": False})


ROUTES = [search, profile, blocked, block, unblock]
