"""The routes for logging in and out."""

from contextlib import suppress

from litestar import Response, delete, get, patch, post
from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler

from facedown.protocol.club import Recover
from facedown.protocol.errors import Refused
from facedown.protocol.logins import Challenge, KeyLogIn, LinkLogIn, LinkPreview, Rename
from facedown.protocol.messages import CurrentSession, Session
from facedown.protocol.requests import LogIn
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, lobby_calls
from facedown_server.edge.checks.costs import Cost
from facedown_server.edge.checks.door import OPEN_TO_ALL
from facedown_server.edge.checks.logins import COOKIE, Caller
from facedown_server.edge.checks.origins import check_signed_origin
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.context import Connection
from facedown_server.edge.responses import json_response, refusals
from facedown_server.edge.routes.devices import device_label, key_proof

_COOKIE_SECONDS = 400 * 86400


@post(
    "/sessions",
    status_code=200,
    summary="Log in as a new user",
    guards=[Cost("logins")],
    responses=refusals(409),
    opt=OPEN_TO_ALL,
)
async def log_in(request: HttpRequest, bus: NamedDependency[Bus], data: LogIn) -> Response[Session]:
    user = lobby_calls.NewUser(name=data.name, label=device_label(request), invite=data.invite, bot=data.bot)
    session = await lobby_calls.LOG_IN.call(bus, user)
    return _session_response(request, session, with_cookie=data.cookie)


@post(
    "/sessions/challenge",
    status_code=200,
    summary="A challenge to sign, good for one use within a minute",
    opt=OPEN_TO_ALL,
)
async def challenge(bus: NamedDependency[Bus]) -> Response[Challenge]:
    return json_response(await lobby_calls.CHALLENGE.call(bus, {}))


async def _check_signed_origin(connection: Connection, _: BaseRouteHandler) -> None:
    """Checks the origin before the cost is counted, so that a misconfigured proxy does not use up clients' logins."""
    assert isinstance(connection, HttpRequest)
    proof: KeyLogIn = await connection.json()
    check_signed_origin(connection, proof.origin)


@post(
    "/sessions/key",
    status_code=200,
    summary="Get a new token by signing a challenge",
    guards=[_check_signed_origin, Cost("logins")],
    responses=refusals(401),
    opt=OPEN_TO_ALL,
)
async def log_in_by_key(request: HttpRequest, bus: NamedDependency[Bus], data: KeyLogIn) -> Response[Session]:
    session = await lobby_calls.LOG_IN_BY_KEY.call(bus, key_proof(request, data, data.user))
    return _session_response(request, session, with_cookie=data.cookie)


@post(
    "/sessions/link",
    status_code=200,
    summary="Log in as a new device of the user who made the link",
    guards=[Cost("logins")],
    opt=OPEN_TO_ALL,
)
async def log_in_by_link(request: HttpRequest, bus: NamedDependency[Bus], data: LinkLogIn) -> Response[Session]:
    session = await lobby_calls.LOG_IN_BY_LINK.call(bus, {"secret": data.secret, "label": device_label(request)})
    return await _as_new_device(request, bus, session, with_cookie=data.cookie)


@post(
    "/sessions/recovery",
    status_code=200,
    summary="Log in as a new device, by a recovery code",
    guards=[Cost("logins")],
    opt=OPEN_TO_ALL,
)
async def recover(request: HttpRequest, bus: NamedDependency[Bus], data: Recover) -> Response[Session]:
    recovery = club_calls.RecoverRequest(code=data.code, end_devices=data.end_devices, label=device_label(request))
    return await _as_new_device(request, bus, await club_calls.RECOVER.call(bus, recovery), with_cookie=data.cookie)


@post(
    "/sessions/link/preview",
    status_code=200,
    summary="Whose link this is, without using it",
    guards=[Cost("logins")],
    opt=OPEN_TO_ALL,
)
async def preview_link(bus: NamedDependency[Bus], data: LinkPreview) -> Response[CurrentSession]:
    return json_response(CurrentSession(user=await lobby_calls.PREVIEW_LINK.call(bus, {"secret": data.secret})))


@get("/sessions/current", summary="Who am I")
async def current(caller: NamedDependency[Caller]) -> Response[CurrentSession]:
    return json_response(CurrentSession(user=caller.user))


@patch("/sessions/current", summary="Change my name", guards=[Cost("commands")], responses=refusals(409))
async def rename(bus: NamedDependency[Bus], caller: NamedDependency[Caller], data: Rename) -> Response[CurrentSession]:
    user = await lobby_calls.RENAME.call(bus, {"login": caller.login, "name": data.name})
    return json_response(CurrentSession(user=user))


@delete("/sessions/current", summary="Log out, which ends this device's key, tokens and link")
async def log_out(request: HttpRequest, bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[None]:
    await lobby_calls.LOG_OUT.call(bus, {"login": caller.login})
    return logged_out_response(request, caller)


def logged_out_response(request: HttpRequest, caller: Caller) -> Response[None]:
    response = Response(None, status_code=204)
    # A tab can have a login of its own. Ending that one must not log the whole browser out.
    if lobby_calls.login_key(request.cookies.get(COOKIE, "")) == caller.login:
        response.delete_cookie(COOKIE)
    return response


async def _as_new_device(request: HttpRequest, bus: Bus, session: Session, *, with_cookie: bool) -> Response[Session]:
    """Logs out the device whose cookie is replaced. A link is spent by now, so a failure of that is ignored."""
    if with_cookie and COOKIE in request.cookies:
        with suppress(Refused):
            await lobby_calls.LOG_OUT.call(bus, {"login": lobby_calls.login_key(request.cookies[COOKIE])})
    return _session_response(request, session, with_cookie=with_cookie)


def _session_response(request: HttpRequest, session: Session, *, with_cookie: bool) -> Response[Session]:
    response = json_response(session)
    if with_cookie:
        secure = request.url.scheme == "https"
        response.set_cookie(COOKIE, session["token"], max_age=_COOKIE_SECONDS, httponly=True, secure=secure)
    return response


ROUTES = [log_in, challenge, log_in_by_key, log_in_by_link, recover, preview_link, current, rename, log_out]
