"""Who may come in at all, and who may use the admins' routes."""

from litestar.enums import ScopeType
from litestar.handlers import BaseRouteHandler

from facedown.protocol.errors import Refused
from facedown_server.contracts import club_calls
from facedown_server.edge.checks.logins import optional_caller, required_caller
from facedown_server.edge.context import Connection, context_of

OPEN_TO_ALL = {"open_to_all": True}
"""The `opt` of a route that a members-only site answers without a login. Every other route is closed."""


async def check_door(connection: Connection, handler: BaseRouteHandler) -> None:
    """A guard of the whole application. A socket is checked once it is accepted, so that a browser can read why."""
    is_checked = connection.scope["type"] == ScopeType.HTTP and connection.scope.get("method") != "OPTIONS"
    if is_checked and not handler.opt.get("open_to_all"):
        await require_member(connection)


async def require_member(connection: Connection) -> None:
    context = context_of(connection)
    if context.site["members_only"] and not await optional_caller(connection, context.bus):
        raise Refused("This site is for its members. Log in, or join by an invitation.", "UNAUTHENTICATED")


async def require_admin(connection: Connection, _: BaseRouteHandler) -> None:
    if connection.scope.get("method") != "OPTIONS":
        bus = context_of(connection).bus
        caller = await required_caller(connection, bus)
        if not (await club_calls.ME.call(bus, {"login": caller.login}))["admin"]:
            raise Refused("Only an admin can do that.", "FORBIDDEN")
