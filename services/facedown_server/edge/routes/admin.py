"""The admins' routes. The application serves them under `/admin`, behind the guard `require_admin`."""

from litestar import Response, delete, get, patch, post
from litestar.di import NamedDependency
from litestar.params import FromPath

from facedown.protocol import club
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.checks.parameters import FIRST_PAGE, Cursor, GameId, NamePart, UserId
from facedown_server.edge.responses import json_response, refusals


def _admin(caller: Caller) -> club_calls.Admin:
    return {"by": caller.user["id"]}


@get("/users", summary="The members, banned ones included")
async def members(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], q: NamePart = "", cursor: Cursor = FIRST_PAGE
) -> Response[club.Members]:
    return json_response(await club_calls.MEMBERS.call_encoded(bus, {"text": q, "skip": int(cursor)}))


@patch("/users/{user_id:str}", summary="Rename, mute or ban a member, or undo that", responses=refusals(404, 409))
async def change_member(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], user_id: UserId, data: club.ChangeMember
) -> Response[club.Member]:
    request = club_calls.ChangeRequest(
        admin=_admin(caller), user=user_id, name=data.name, muted=data.muted, banned=data.banned
    )
    return json_response(await club_calls.CHANGE_MEMBER.call_encoded(bus, request))


@post(
    "/users/{user_id:str}/link",
    status_code=200,
    summary="Make a link that logs one device in as a member",
    responses=refusals(404),
)
async def make_login_link(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], user_id: UserId, data: club.MakeLoginLink
) -> Response[club.LoginLink]:
    request = club_calls.LinkRequest(admin=_admin(caller), user=user_id, end_devices=data.end_devices)
    return json_response(await club_calls.MAKE_LOGIN_LINK.call_encoded(bus, request))


@get("/invites", summary="The invitations to this site that still work")
async def site_invites(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[club.SiteInvites]:
    return json_response(await club_calls.SITE_INVITES.call_encoded(bus, {}))


@post("/invites", status_code=200, summary="Make an invitation to this site")
async def make_site_invite(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], data: club.MakeSiteInvite
) -> Response[club.SiteInvite]:
    request = club_calls.MakeInviteRequest(admin=_admin(caller), uses=data.uses, days=data.days)
    return json_response(await club_calls.MAKE_SITE_INVITE.call_encoded(bus, request))


@delete("/invites/{code:str}", summary="Withdraw an invitation", responses=refusals(404))
async def withdraw_site_invite(bus: NamedDependency[Bus], caller: NamedDependency[Caller], code: FromPath[str]) -> None:
    await club_calls.WITHDRAW_SITE_INVITE.call(bus, {"admin": _admin(caller), "code": code})


@post("/games/{game_id:str}/end", status_code=204, summary="End a game with no winner", responses=refusals(409, 422))
async def end_game(bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId) -> None:
    await club_calls.END_GAME.call(bus, {"admin": _admin(caller), "game": game_id})


@get("/reports", summary="The reported talk that the caller may read")
async def reports(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[club.Reports]:
    return json_response(await club_calls.REPORTS.call_encoded(bus, _admin(caller)))


@delete("/games/{game_id:str}/chat/{message_id:str}", summary="Remove a message, and its report")
async def remove_message(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, message_id: FromPath[str]
) -> None:
    await club_calls.REMOVE_MESSAGE.call(bus, {"admin": _admin(caller), "game": game_id, "message": message_id})


@delete("/games/{game_id:str}/chat/{message_id:str}/report", summary="Dismiss a report, and keep the message")
async def dismiss_report(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, message_id: FromPath[str]
) -> None:
    await club_calls.DISMISS_REPORT.call(bus, {"admin": _admin(caller), "game": game_id, "message": message_id})


@get("/log", summary="What admins have done")
async def admin_log(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], cursor: Cursor = FIRST_PAGE
) -> Response[club.AdminActs]:
    return json_response(await club_calls.ADMIN_LOG.call_encoded(bus, {"admin": _admin(caller), "skip": int(cursor)}))


ROUTES = [
    members,
    change_member,
    make_login_link,
    site_invites,
    make_site_invite,
    withdraw_site_invite,
    end_game,
    reports,
    remove_message,
    dismiss_report,
    admin_log,
]
