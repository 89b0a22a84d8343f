"""The routes for opening a table, sitting at it and playing."""

from litestar import Response, get, post
from litestar.di import NamedDependency

from facedown.protocol.messages import CurrentRematch
from facedown.protocol.requests import Act, AddBot, GameRequest, Join, Leave, OpenTable
from facedown.protocol.views import Snapshot
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.contracts.engine_calls import UserCommand
from facedown_server.contracts.games import send_command
from facedown_server.edge.checks.costs import Cost, count_open_table
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.checks.parameters import GameId, check_game_id
from facedown_server.edge.checks.validation import HttpRequest, command_id
from facedown_server.edge.responses import json_response, refusals

_REFUSED_BY_THE_GAME = refusals(404, 409, 422)


@post("/games", status_code=200, summary="Open a table", guards=[Cost("tables")], responses=_REFUSED_BY_THE_GAME)
async def open_table(
    request: HttpRequest, bus: NamedDependency[Bus], caller: NamedDependency[Caller], data: OpenTable
) -> Response[Snapshot]:
    table: lobby_calls.OpenTableRequest = {
        "user": caller.user,
        "id": data.id,
        "kind": data.kind,
        "seats": data.seats,
        "seat": None if data.reserve else data.seat,
        "reserved": [(data.seat, caller.user)] if data.reserve and data.seat is not None else [],
        "invite": data.invite,
        "bots": data.bots,
        "options": data.options,
        "entropy": data.entropy,
    }
    snapshot = await lobby_calls.OPEN.call(bus, table)
    count_open_table(request, caller, snapshot)
    return json_response(snapshot)


@post(
    "/games/{game_id:str}/rematch",
    status_code=200,
    summary="Offer a rematch, or find the one that is on offer",
    guards=[check_game_id, Cost("tables")],
    responses=_REFUSED_BY_THE_GAME,
)
async def offer_rematch(
    request: HttpRequest, bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: GameRequest
) -> Response[Snapshot]:
    snapshot = await lobby_calls.REMATCH.call(bus, {"game": game_id, "user": caller.user})
    count_open_table(request, caller, snapshot)
    return json_response(snapshot)


@get("/games/{game_id:str}/rematch", summary="The rematch of a finished game, if there is one")
async def rematch(bus: NamedDependency[Bus], game_id: GameId) -> Response[CurrentRematch]:
    return json_response(await lobby_calls.CURRENT_REMATCH.call_encoded(bus, {"game": game_id}))


@post(
    "/games/{game_id:str}/join",
    status_code=200,
    summary="Take a seat, or observe",
    guards=[Cost("commands")],
    responses=_REFUSED_BY_THE_GAME,
)
async def join(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: Join
) -> Response[Snapshot]:
    if data.role == "observer":
        command = UserCommand(type="observe", user=caller.user, id=command_id(data.id))
    else:
        command = UserCommand(
            type="join", seat=data.seat, entropy=data.entropy, user=caller.user, id=command_id(data.id)
        )
    return json_response(await send_command(bus, game_id, command))


@post(
    "/games/{game_id:str}/bots",
    status_code=200,
    summary="Give a free seat to a bot",
    guards=[Cost("commands")],
    responses=_REFUSED_BY_THE_GAME,
)
async def add_bot(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: AddBot
) -> Response[Snapshot]:
    command = UserCommand(type="add_bot", seat=data.seat, bots=[data.level], user=caller.user, id=command_id(data.id))
    return json_response(await send_command(bus, game_id, command))


@post(
    "/games/{game_id:str}/start",
    status_code=200,
    summary="Start with the seats that are taken",
    guards=[Cost("commands")],
    responses=_REFUSED_BY_THE_GAME,
)
async def start(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: GameRequest
) -> Response[Snapshot]:
    command = UserCommand(type="start", user=caller.user, id=command_id(data.id))
    return json_response(await send_command(bus, game_id, command))


@post(
    "/games/{game_id:str}/leave",
    status_code=204,
    summary="Leave the table",
    guards=[Cost("commands")],
    responses=_REFUSED_BY_THE_GAME,
)
async def leave(bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: Leave) -> None:
    command = UserCommand(type="leave", user=caller.user, id=command_id(data.id))
    if data.before_start:
        command["before_start"] = True
    await send_command(bus, game_id, command)


@post(
    "/games/{game_id:str}/actions",
    status_code=200,
    summary="Act",
    guards=[Cost("commands")],
    responses=_REFUSED_BY_THE_GAME,
)
async def act(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: Act
) -> Response[Snapshot]:
    command = UserCommand(
        type="act", action=data.action, version=data.version, user=caller.user, id=command_id(data.id)
    )
    return json_response(await send_command(bus, game_id, command))


ROUTES = [open_table, offer_rematch, rematch, join, add_bot, start, leave, act]
