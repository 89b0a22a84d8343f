"""The routes for the caller's own account."""

from typing import Any, cast

from litestar import Response, delete, get, post
from litestar.di import NamedDependency
from litestar.response import Stream

from facedown.protocol.club import Me, RecoveryCode
from facedown.protocol.people import SetPlays
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, lobby_calls
from facedown_server.contracts.exports import export_user
from facedown_server.edge.checks.costs import Cost
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.responses import json_response
from facedown_server.edge.routes.sessions import logged_out_response


@get("/me", summary="My account")
async def me(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[Me]:
    return json_response(await club_calls.ME.call_encoded(bus, {"login": caller.login}))


@post("/me/recovery", status_code=200, summary="Make a recovery code, in place of my last", guards=[Cost("commands")])
async def make_recovery_code(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[RecoveryCode]:
    return json_response(await club_calls.MAKE_RECOVERY_CODE.call_encoded(bus, {"login": caller.login}))


@post("/me/plays", status_code=204, summary="Say which games I play, as a bot", guards=[Cost("commands")])
async def set_plays(bus: NamedDependency[Bus], caller: NamedDependency[Caller], data: SetPlays) -> None:
    await lobby_calls.SET_PLAYS.call(bus, {"login": caller.login, "kinds": data.kinds})


@get("/me/export", summary="All that is stored about me", guards=[Cost("exports")])
async def export(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[dict[str, Any]]:
    user_id = caller.user["id"]
    headers = {"Cache-Control": "no-store", "Content-Disposition": f'attachment; filename="facedown-{user_id}.json"'}
    stream = Stream(await export_user(bus, {"user": user_id}), media_type="application/json", headers=headers)
    return cast(Response[dict[str, Any]], stream)


@delete("/me", summary="Delete my account, and resign my live games", guards=[Cost("logins")])
async def delete_account(
    request: HttpRequest, bus: NamedDependency[Bus], caller: NamedDependency[Caller]
) -> Response[None]:
    await club_calls.DELETE.call(bus, {"user": caller.user["id"]})
    return logged_out_response(request, caller)


ROUTES = [me, make_recovery_code, set_plays, export, delete_account]
