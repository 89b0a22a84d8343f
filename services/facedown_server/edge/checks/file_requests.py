"""Telling a game's own export from a later route of the same name: `chat`, `hint` or `review`.

The first release served every `GET /games/{id}/NAME` as an export, so the export keeps that address.
"""

from contextlib import suppress

from facedown.protocol.errors import Refused
from facedown.protocol.requests import NOT_A_FILE
from facedown_server.contracts import engine_calls
from facedown_server.contracts.games import view_game
from facedown_server.edge.context import Connection, context_of


async def wants_file(connection: Connection, name: str) -> bool:
    """Guards and the handler all need the answer, so it is kept for the rest of the request."""
    if "view" in connection.query_params:
        return True
    if NOT_A_FILE in connection.headers.get("accept", ""):
        return False
    if "wants_file" not in connection.state:
        connection.state["wants_file"] = await _has_export(connection, name)
    return bool(connection.state["wants_file"])


async def _has_export(connection: Connection, name: str) -> bool:
    bus = context_of(connection).bus
    with suppress(Refused):
        offered = (await engine_calls.KINDS.call(bus, {}))["kinds"]
        if kinds := {kind["kind"] for kind in offered if name in kind.get("exports", ())}:
            game = await view_game(bus, {"game": connection.path_params["game_id"], "user": None})
            return game.parse()["kind"] in kinds
    return False
