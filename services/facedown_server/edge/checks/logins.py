"""Who is calling. It comes from the token alone."""

import re
from typing import Any, NamedTuple

from litestar.connection import ASGIConnection

from facedown.protocol.errors import Refused
from facedown.protocol.logins import USER_HEADER
from facedown.protocol.views import User
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.edge.checks.limits import address_of

COOKIE = "facedown_token"

Connection = ASGIConnection[Any, Any, Any, Any]


class Caller(NamedTuple):
    user: User
    login: str


async def caller(connection: Connection) -> Caller | None:
    """A token that is sent on purpose must be good, and so must a cookie if the caller says whose it should be."""
    token = _explicit_token(connection)
    found = await (cookie_caller(connection) if token is None else _identify(connection, token))
    expected = _expected_user(connection)
    if expected and (found is None or found.user["id"] != expected):
        raise Refused("You are not logged in as that user. Log in again.", "UNAUTHENTICATED")
    return found


async def cookie_caller(connection: Connection) -> Caller | None:
    """A stale cookie only means that the caller is the public."""
    if COOKIE not in connection.cookies:
        return None
    try:
        return await _identify(connection, connection.cookies[COOKIE])
    except Refused as refusal:
        if refusal.code == "UNAUTHENTICATED":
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


async def _identify(connection: Connection, token: str) -> Caller:
    bus: Bus = connection.app.state.bus
    login = lobby_calls.login_key(token)
    return Caller(await lobby_calls.IDENTIFY.call(bus, {"login": login}), login)


def _expected_user(connection: Connection) -> str | None:
    offered = re.search(r"\buser\.(\w+)", connection.headers.get("sec-websocket-protocol", ""))
    return offered[1] if offered else connection.headers.get(USER_HEADER)


def _explicit_token(connection: Connection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    offered = re.search(r"bearer\.([\w-]+)|(fd_[\w-]+)", connection.headers.get("sec-websocket-protocol", ""))
    return (offered[1] or offered[2]) if offered else None
