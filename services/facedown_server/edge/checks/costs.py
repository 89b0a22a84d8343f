"""What a route costs: which limit it counts against, and with what weight."""

from dataclasses import dataclass
from typing import Literal

from litestar.handlers import BaseRouteHandler

from facedown.protocol.views import Snapshot
from facedown_server.edge.checks.logins import Caller, optional_caller, required_caller
from facedown_server.edge.context import Connection, context_of
from facedown_server.edge.limits import address_of


@dataclass(frozen=True)
class Cost:
    """A route's guard, as in `guards=[Cost("logins")]`. A route without one costs one of `requests`.

    `commands`, `talk`, `exports`, `hints` and `tables` are counted for the caller, so they refuse a request that has no
    login. `reviews` are counted for the caller, or for the address if there is none.
    """

    limit: Literal["requests", "logins", "commands", "talk", "exports", "hints", "reviews", "tables"]
    weight: int = 1

    async def __call__(self, connection: Connection, _: BaseRouteHandler) -> None:
        context, address = context_of(connection), address_of(connection.client)
        match self.limit:
            case "requests":
                # The middleware `limit_requests` has counted one already.
                context.limits.count_request(address, self.weight - 1)
            case "logins":
                context.limits.count_login(address, self.weight)
            case "commands":
                caller = await required_caller(connection, context.bus)
                context.limits.count_command(caller.user["id"], self.weight)
            case "talk":
                caller = await required_caller(connection, context.bus)
                context.limits.count_talk(caller.user["id"], self.weight)
            case "exports":
                caller = await required_caller(connection, context.bus)
                context.limits.count_export(caller.user["id"], self.weight)
            case "hints":
                caller = await required_caller(connection, context.bus)
                context.limits.count_hint(caller.user["id"], self.weight)
            case "reviews":
                reader = await optional_caller(connection, context.bus)
                context.limits.count_review(reader.user["id"] if reader else address, self.weight)
            case "tables":
                caller = await required_caller(connection, context.bus)
                context.limits.count_new_table(address, caller.user["id"], self.weight)


EXPENSIVE = Cost("requests", weight=20)
"""The cost of a route that folds a game's whole log, or asks every process."""
READING_TALK = Cost("requests", weight=3)


def count_open_table(connection: Connection, caller: Caller, table: Snapshot) -> None:
    """Completes `Cost("tables")` once the table is known. It counts as the caller's until its game ends."""
    if not table["result"]:
        context_of(connection).limits.table_opened(table["id"], address_of(connection.client), caller.user["id"])
