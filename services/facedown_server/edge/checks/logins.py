"""Who is calling. Only the token decides that: it comes in a header, a socket's subprotocol, or the cookie."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from facedown.protocol.errors import Refused
from facedown.protocol.logins import USER_HEADER
from facedown.protocol.views import User
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.edge.context import Connection

COOKIE = "facedown_token"

# The values of a route's `security` in the OpenAPI document.
REQUIRED_LOGIN: list[dict[str, list[str]]] = [{"bearer": []}, {"cookie": []}]
OPTIONAL_LOGIN = [*REQUIRED_LOGIN, {}]


@dataclass(frozen=True, slots=True)
class Caller:
    user: User
    login: str
    """The hash of the caller's token, by which the lobby knows this login."""


Identify = Callable[[str], Awaitable[User]]
"""Gives the user of a login, or refuses."""


async def optional_caller(connection: Connection, bus: Bus, identify: Identify | None = None) -> Caller | None:
    """Returns None for the public. A token that was sent on purpose must be valid, but a stale cookie is ignored.

    Guards and the handler may all need the caller, so the lobby's answer is kept for the rest of the request.
    """
    caller: Caller | None = connection.scope.get("user")
    if caller:
        return caller
    token, identify = explicit_token(connection), identify or partial(_ask_lobby, bus)
    caller = await (_cookie_caller(connection, identify) if token is None else _caller_with(token, identify))
    expected = _expected_user_id(connection)
    if expected and (caller is None or caller.user["id"] != expected):
        raise Refused("You are not logged in as that user. Log in again.", "UNAUTHENTICATED")
    connection.scope["user"] = caller
    return caller


async def required_caller(connection: Connection, bus: Bus) -> Caller:
    if (caller := await optional_caller(connection, bus)) is None:
        raise not_logged_in()
    return caller


async def _cookie_caller(connection: Connection, identify: Identify) -> Caller | None:
    """Whose login the cookie holds. Returns None if there is no cookie, or if its login has ended."""
    if COOKIE not in connection.cookies:
        return None
    try:
        return await _caller_with(connection.cookies[COOKIE], identify)
    except Refused as refusal:
        if refusal.code == "UNAUTHENTICATED":
            return None
        raise


def not_logged_in() -> Refused:
    return Refused("Log in first: choose a name.", "UNAUTHENTICATED")


async def _caller_with(token: str, identify: Identify) -> Caller:
    login = lobby_calls.login_key(token)
    return Caller(await identify(login), login)


async def _ask_lobby(bus: Bus, login: str) -> User:
    return await lobby_calls.IDENTIFY.call(bus, {"login": login})


def _expected_user_id(connection: Connection) -> str | None:
    """The user that the client believes it is logged in as, if it says."""
    offered = re.search(r"\buser\.(\w+)", connection.headers.get("sec-websocket-protocol", ""))
    return offered[1] if offered else connection.headers.get(USER_HEADER)


def explicit_token(connection: Connection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return token.strip()
    offered = re.search(r"bearer\.([\w-]+)|(fd_[\w-]+)", connection.headers.get("sec-websocket-protocol", ""))
    return (offered[1] or offered[2]) if offered else None
