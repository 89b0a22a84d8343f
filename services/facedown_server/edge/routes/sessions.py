"""The routes for logging in and out."""

from contextlib import suppress
from typing import Any

from litestar import Response, delete, get, patch, post

from facedown.protocol.errors import Refused
from facedown.protocol.logins import Challenge, KeyLogIn, LinkLogIn, LinkPreview, Rename
from facedown.protocol.messages import CurrentSession, Session
from facedown.protocol.requests import LogIn
from facedown_server.bus.calls import Call
from facedown_server.contracts import lobby_calls
from facedown_server.edge.checks.logins import COOKIE, address, cookie_caller, required_caller
from facedown_server.edge.checks.validation import JsonRequest, json_response
from facedown_server.edge.routes.devices import ask_as_caller, label_of, proof_call

_COOKIE_SECONDS = 400 * 86400


@post("/sessions", status_code=200, summary="Log in as a new user")
async def log_in(request: JsonRequest, data: LogIn) -> Response[Session]:
    return await _logged_in(request, lobby_calls.LOG_IN, {"name": data.name, "label": label_of(request)}, data.cookie)


@post("/sessions/challenge", status_code=200, summary="A challenge to sign, good for one use within a minute")
async def challenge(request: JsonRequest) -> Response[Challenge]:
    return json_response(await lobby_calls.CHALLENGE.call(request.app.state.bus, {}))


@post("/sessions/key", status_code=200, summary="Get a new token by signing a challenge")
async def log_in_by_key(request: JsonRequest, data: KeyLogIn) -> Response[Session]:
    return await _logged_in(request, lobby_calls.LOG_IN_BY_KEY, proof_call(request, data, data.user), data.cookie)


@post("/sessions/link", status_code=200, summary="Log in as a new device of the user who made the link")
async def log_in_by_link(request: JsonRequest, data: LinkLogIn) -> Response[Session]:
    replaced = await cookie_caller(request) if data.cookie else None
    call = {"secret": data.secret, "label": label_of(request)}
    response = await _logged_in(request, lobby_calls.LOG_IN_BY_LINK, call, data.cookie)
    if replaced:
        # The link is spent, so its token must be handed over whatever becomes of this.
        with suppress(Refused):
            await lobby_calls.LOG_OUT.call(request.app.state.bus, {"login": replaced.login})
    return response


@post("/sessions/link/preview", status_code=200, summary="Whose link this is, without using it")
async def preview_link(request: JsonRequest, data: LinkPreview) -> Response[CurrentSession]:
    request.app.state.limits.login(address(request))
    user = await lobby_calls.PREVIEW_LINK.call(request.app.state.bus, {"secret": data.secret})
    return json_response({"user": user})


@get("/sessions/current", summary="Who am I")
async def current(request: JsonRequest) -> Response[CurrentSession]:
    return json_response({"user": (await required_caller(request)).user})


@patch("/sessions/current", summary="Change my name")
async def rename(request: JsonRequest, data: Rename) -> Response[CurrentSession]:
    return json_response({"user": await ask_as_caller(request, lobby_calls.RENAME, name=data.name)})


@delete("/sessions/current", summary="Log out, which ends this device's key, tokens and link")
async def log_out(request: JsonRequest) -> Response[None]:
    login = (await required_caller(request)).login
    await lobby_calls.LOG_OUT.call(request.app.state.bus, {"login": login})
    response = Response(None, status_code=204)
    # A tab with a login of its own leaves the browser's alone.
    if lobby_calls.login_key(request.cookies.get(COOKIE, "")) == login:
        response.delete_cookie(COOKIE)
    return response


async def _logged_in(request: JsonRequest, call: Call[Any, Session], fields: object, cookie: bool) -> Response[Session]:
    request.app.state.limits.login(address(request))
    session = await call.call(request.app.state.bus, fields)
    response = json_response(session)
    if cookie:
        secure = request.url.scheme == "https"
        response.set_cookie(COOKIE, session["token"], max_age=_COOKIE_SECONDS, httponly=True, secure=secure)
    return response


ROUTES = [log_in, challenge, log_in_by_key, log_in_by_link, preview_link, current, rename, log_out]
