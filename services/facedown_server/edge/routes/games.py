"""The routes for listing, opening, joining and playing games."""

import time
from typing import Annotated, Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, QueryParameter

from facedown.protocol import messages
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown.protocol.requests import Act, AddBot, GameRequest, Join, OpenTable
from facedown.protocol.rules import Rules
from facedown.protocol.views import Snapshot, Status, User
from facedown_server.bus.calls import Call, Encoded, Request
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls, game_list, lobby_calls, log_calls
from facedown_server.contracts.games import send_command, view_game
from facedown_server.edge.checks.gate import costly
from facedown_server.edge.checks.logins import address, required_caller, user_id
from facedown_server.edge.checks.validation import JsonRequest, checked_id, command_id, json_response
from facedown_server.edge.routes.history import updates_after


@get("/time", summary="The server's clock, against which timers end")
async def server_time() -> Response[messages.ServerTime]:
    return json_response({"now": moment(time.time())})


@get("/kinds", summary="The games that can be played here")
async def kinds(request: JsonRequest) -> Response[messages.Kinds]:
    return json_response(await engine_calls.KINDS.call_encoded(_bus(request), {}))


@get("/games", summary="List games, newest first")
async def list_games(
    request: JsonRequest,
    status: FromQuery[str] = "",
    kind: Annotated[str, QueryParameter(pattern=r"^[a-z0-9_]{0,32}\Z")] = "",
    mine: FromQuery[str] = "",
    cursor: FromQuery[str] = "",
    limit: FromQuery[str] = "",
) -> Response[messages.GameList]:
    statuses: dict[str, Status | None] = {"": None, "waiting": "waiting", "playing": "playing", "finished": "finished"}
    if status not in statuses:
        raise Refused("“status” is waiting, playing or finished.", "INVALID_REQUEST")
    if mine.lower() not in ("", "true", "false", "1", "0"):
        raise Refused("“mine” is true or false.", "INVALID_REQUEST")
    before = game_list.read_cursor(cursor)
    if cursor and not before:
        raise Refused("That cursor did not come from this list. Pass on `next` as it is.", "INVALID_REQUEST")
    call: game_list.ListRequest = {
        "status": statuses[status],
        "kind": kind or None,
        "user": (await required_caller(request)).user["id"] if mine.lower() in ("true", "1") else None,
        "before": before,
        "limit": min(_number("limit", limit or "100", least=1), messages.GAMES_PER_PAGE),
    }
    return json_response(await lobby_calls.GAMES.call_encoded(_bus(request), call))


@post("/games", status_code=200, summary="Open a table")
async def open_table(request: JsonRequest, data: OpenTable) -> Response[Snapshot]:
    user = (await required_caller(request)).user
    table: engine_calls.NewTable = {
        "user": user,
        "id": data.id,
        "kind": data.kind,
        "seats": data.seats,
        "seat": None if data.reserve else data.seat,
        "reserved": [(data.seat, user)] if data.reserve and data.seat is not None else [],
        "bots": data.bots,
        "options": data.options,
        "entropy": data.entropy,
    }
    return await _open(request, lobby_calls.OPEN, table, user)


@post("/games/{game_id:str}/rematch", status_code=200, summary="Offer a rematch, or find the one that is on offer")
async def offer_rematch(request: JsonRequest, game_id: FromPath[str], data: GameRequest) -> Response[Snapshot]:
    game_id, user = checked_id(game_id), (await required_caller(request)).user
    return await _open(request, lobby_calls.REMATCH, lobby_calls.RematchRequest(game=game_id, user=user), user)


@get("/games/{game_id:str}/rematch", summary="The rematch of a finished game, if there is one")
async def rematch(request: JsonRequest, game_id: FromPath[str]) -> Response[messages.CurrentRematch]:
    call: engine_calls.GameRequest = {"game": checked_id(game_id)}
    return json_response(await lobby_calls.CURRENT_REMATCH.call_encoded(_bus(request), call))


@get("/games/{game_id:str}", summary="The caller's snapshot")
async def snapshot(request: JsonRequest, game_id: FromPath[str]) -> Response[Snapshot]:
    call: engine_calls.ViewRequest = {"game": checked_id(game_id), "user": await user_id(request)}
    return json_response(await view_game(_bus(request), call))


@post("/games/{game_id:str}/join", status_code=200, summary="Take a seat, or observe")
async def join(request: JsonRequest, game_id: FromPath[str], data: Join) -> Response[Snapshot]:
    if data.role == "observer":
        return json_response(await _command(request, game_id, data, type="observe"))
    return json_response(await _command(request, game_id, data, type="join", seat=data.seat, entropy=data.entropy))


@post("/games/{game_id:str}/bots", status_code=200, summary="Give a free seat to a bot")
async def add_bot(request: JsonRequest, game_id: FromPath[str], data: AddBot) -> Response[Snapshot]:
    return json_response(await _command(request, game_id, data, type="add_bot", seat=data.seat, bots=[data.level]))


@post("/games/{game_id:str}/start", status_code=200, summary="Start with the seats that are taken")
async def start(request: JsonRequest, game_id: FromPath[str], data: GameRequest) -> Response[Snapshot]:
    return json_response(await _command(request, game_id, data, type="start"))


@post("/games/{game_id:str}/leave", status_code=204, summary="Leave the table")
async def leave(request: JsonRequest, game_id: FromPath[str], data: GameRequest) -> None:
    await _command(request, game_id, data, type="leave")


@post("/games/{game_id:str}/actions", status_code=200, summary="Act")
async def act(request: JsonRequest, game_id: FromPath[str], data: Act) -> Response[Snapshot]:
    return json_response(await _command(request, game_id, data, type="act", action=data.action, version=data.version))


@get("/games/{game_id:str}/updates", summary="The caller's updates after a version", guards=[costly])
async def updates(
    request: JsonRequest,
    game_id: FromPath[str],
    after: FromQuery[str] = "",
    view: Annotated[str, QueryParameter(name="as", description="Once finished: a seat's number, or `all`")] = "",
) -> Response[messages.History]:
    call: log_calls.UpdatesRequest = {
        "game": checked_id(game_id),
        "user": await user_id(request),
        "after": _number("after", after or "0", least=0),
    }
    if view:
        call["view"] = view
    return json_response(await updates_after(_bus(request), call))


@get("/games/{game_id:str}/record", summary="Everything about a finished game", guards=[costly])
async def record(request: JsonRequest, game_id: FromPath[str]) -> Response[messages.GameRecord]:
    call: engine_calls.GameRequest = {"game": checked_id(game_id)}
    return json_response(await log_calls.RECORD.call_encoded(_bus(request), call))


@get("/games/{game_id:str}/rules", summary="The declarations that the game was opened with")
async def rules(request: JsonRequest, game_id: FromPath[str]) -> Response[Rules]:
    call: engine_calls.GameRequest = {"game": checked_id(game_id)}
    return json_response(await log_calls.RULES.call_encoded(_bus(request), call))


def _bus(request: JsonRequest) -> Bus:
    bus: Bus = request.app.state.bus
    return bus


def _number(name: str, text: str, least: int) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 16 and int(text) >= least):
        raise Refused(f"“{name}” should be a whole number, {least} or more.", "INVALID_REQUEST")
    return int(text)


async def _open(request: JsonRequest, call: Call[Request, Snapshot], table: Request, user: User) -> Response[Snapshot]:
    limits = request.app.state.limits
    limits.opening(address(request), user["id"])
    snapshot = await call.call(_bus(request), table)
    if not snapshot["result"]:
        limits.opened(snapshot["id"], address(request), user["id"])
    return json_response(snapshot)


async def _command(request: JsonRequest, game_id: str, data: GameRequest, **fields: Any) -> Encoded[Snapshot]:
    user = (await required_caller(request)).user
    request.app.state.limits.command(user["id"])
    command: Any = {**fields, "user": user, "id": command_id(data.id)}
    return await send_command(_bus(request), checked_id(game_id), command)


ROUTES = [
    server_time,
    kinds,
    list_games,
    open_table,
    offer_rematch,
    rematch,
    snapshot,
    join,
    add_bot,
    start,
    leave,
    act,
    updates,
    record,
    rules,
]
