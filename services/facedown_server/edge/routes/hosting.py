"""The routes for arranging a table before its start."""

from litestar import Response, post
from litestar.di import NamedDependency

from facedown.protocol.requests import Invite, Remove, Reseat
from facedown.protocol.views import Snapshot
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.contracts.engine_calls import UserCommand
from facedown_server.contracts.games import send_command
from facedown_server.edge.checks.costs import Cost
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.checks.parameters import GameId
from facedown_server.edge.checks.validation import command_id
from facedown_server.edge.responses import json_response, refusals

_REFUSED_BY_THE_GAME = refusals(404, 409, 422)


@post(
    "/games/{game_id:str}/invite",
    status_code=200,
    summary="Reserve seats for some users, and tell them",
    guards=[Cost("commands", weight=50)],
    responses=_REFUSED_BY_THE_GAME,
)
async def invite(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: Invite
) -> Response[Snapshot]:
    request = lobby_calls.InviteRequest(game=game_id, user=caller.user, id=command_id(data.id), invite=data.users)
    return json_response(await lobby_calls.INVITE.call_encoded(bus, request))


@post(
    "/games/{game_id:str}/remove",
    status_code=200,
    summary="Remove a player or a bot, or withdraw an invitation",
    guards=[Cost("commands")],
    responses=_REFUSED_BY_THE_GAME,
)
async def remove(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: Remove
) -> Response[Snapshot]:
    command = UserCommand(type="remove", target=data.user, user=caller.user, id=command_id(data.id))
    return json_response(await send_command(bus, game_id, command))


@post(
    "/games/{game_id:str}/reseat",
    status_code=200,
    summary="Move a player to another seat",
    guards=[Cost("commands")],
    responses=_REFUSED_BY_THE_GAME,
)
async def reseat(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: Reseat
) -> Response[Snapshot]:
    command = UserCommand(type="reseat", target=data.user, seat=data.seat, user=caller.user, id=command_id(data.id))
    return json_response(await send_command(bus, game_id, command))


ROUTES = [invite, remove, reseat]
