"""Who is calling. It comes from the token alone."""

import re
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from litestar.connection import ASGIConnection

from facedown.protocol.errors import Refused
from facedown.protocol.views import User
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus
from facedown_server.edge.limits import address_of

COOKIE = "facedown_token"

Connection = ASGIConnection[Any, Any, Any, Any]


class Caller(NamedTuple):
    user: User
    login: str


async def caller(connection: Connection) -> Caller | None:
    """A token that is sent on purpose must be good. A stale cookie only means that the caller is the public."""
    explicit = _explicit_token(connection)
    token = connection.cookies.get(COOKIE) if explicit is None else explicit
    if token is None:
        return None
    bus: Bus = connection.app.state.bus
    login = calls.login_key(token)
    try:
        return Caller(await bus.call(calls.lobby("identify"), {"login": login}), login)
    except Refused as refusal:
        if explicit is None and refusal.code == "UNAUTHENTICATED":
            return None
        raise


async def required_caller(connection: Connection) -> Caller:
    if found := await caller(connection):
        return found
    raise not_logged_in()


async def user_id(connection: Connection) -> str | None:
    found = await caller(connection)
    return found.user["id"] if found else None


def address(connection: Connection) -> str:
    return address_of(connection.scope["client"])


def not_logged_in() -> Refused:
    return Refused("Log in first: choose a name.", "UNAUTHENTICATED")


def check_origin(connection: Connection) -> None:
    """A browser sends our cookie along with another site's request, but also says whose request it is."""
    origin = connection.headers.get("origin")
    if origin is None and connection.headers.get("sec-fetch-site") in ("cross-site", "same-site"):
        origin = "null"
    if origin is None or origin.lower() in connection.app.state.origins:
        return
    try:
        own = urlsplit(origin).netloc.lower() == connection.headers.get("host", "").lower()
    except ValueError:
        own = False
    if not own:
        raise Refused("Pages from that origin may not use this server; see FACEDOWN_ORIGINS.", "FORBIDDEN")


def _explicit_token(connection: Connection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    offered = re.search(r"bearer\.([\w-]+)|(fd_[\w-]+)", connection.headers.get("sec-websocket-protocol", ""))
    return (offered[1] or offered[2]) if offered else None
