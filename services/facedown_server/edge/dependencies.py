"""What a handler can ask for by naming a parameter `bus`, `caller` or `viewer`."""

from litestar.di import NamedDependency, Provide

from facedown_server.bus.connection import Bus
from facedown_server.contracts.engine_calls import ViewRequest
from facedown_server.edge.checks.logins import Caller, optional_caller, required_caller
from facedown_server.edge.checks.parameters import GameId
from facedown_server.edge.checks.validation import HttpRequest


def constant(value: object) -> Provide:
    return Provide(lambda: value, sync_to_thread=False)


async def provide_caller(request: HttpRequest, bus: NamedDependency[Bus]) -> Caller:
    """The user who is logged in. A route that asks for `caller` refuses the public."""
    return await required_caller(request, bus)


async def provide_viewer(request: HttpRequest, bus: NamedDependency[Bus], game_id: GameId) -> ViewRequest:
    """The game in the path, and the id of the user who is looking at it, which is None for the public."""
    caller = await optional_caller(request, bus)
    return {"game": game_id, "user": caller.user["id"] if caller else None}
