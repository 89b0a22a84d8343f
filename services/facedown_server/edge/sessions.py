"""The routes for logging in and out."""

from litestar import Response, delete, get, post

from facedown.protocol.messages import CurrentSession, Session
from facedown.protocol.requests import LogIn
from facedown_server.bus import calls
from facedown_server.edge.intake import JsonRequest, json_response
from facedown_server.edge.logins import COOKIE, address, required_caller

_COOKIE_SECONDS = 400 * 86400


@post("/sessions", status_code=200, summary="Log in as a new user")
async def log_in(request: JsonRequest, data: LogIn) -> Response[Session]:
    request.app.state.limits.login(address(request))
    session = await request.app.state.bus.call(calls.lobby("log_in"), {"name": data.name})
    response = json_response(session)
    if data.cookie:
        secure = request.url.scheme == "https"
        response.set_cookie(COOKIE, session["token"], max_age=_COOKIE_SECONDS, httponly=True, secure=secure)
    return response


@get("/sessions/current", summary="Who am I")
async def current(request: JsonRequest) -> Response[CurrentSession]:
    return json_response({"user": (await required_caller(request)).user})


@delete("/sessions/current", summary="Log out, which revokes the token")
async def log_out(request: JsonRequest) -> Response[None]:
    login = (await required_caller(request)).login
    await request.app.state.bus.call(calls.lobby("log_out"), {"login": login})
    response = Response(None, status_code=204)
    # A tab with a login of its own leaves the browser's alone.
    if calls.login_key(request.cookies.get(COOKIE, "")) == login:
        response.delete_cookie(COOKIE)
    return response


ROUTES = [log_in, current, log_out]
