"""The routes for tournaments."""

from typing import Annotated, cast

from litestar import Response, get, patch, post
from litestar.di import NamedDependency
from litestar.handlers import HTTPRouteHandler
from litestar.params import QueryParameter

from facedown.protocol.tournaments import (
    EnterBot,
    OpenTournament,
    RemovePlayer,
    RenameTournament,
    Tournament,
    Tournaments,
)
from facedown_server.bus.connection import Bus
from facedown_server.contracts import tournament_calls
from facedown_server.edge.checks.costs import Cost
from facedown_server.edge.checks.logins import OPTIONAL_LOGIN, Caller, optional_caller, required_caller
from facedown_server.edge.checks.parameters import FIRST_PAGE, Cursor, TournamentId
from facedown_server.edge.checks.validation import HttpRequest, command_id
from facedown_server.edge.responses import json_response, refusals

_READING = Cost("requests", weight=3)


@post("/tournaments", status_code=200, summary="Set up a tournament", guards=[Cost("tables")], responses=refusals(409))
async def open_tournament(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], data: OpenTournament
) -> Response[Tournament]:
    request = data.model_dump() | {"user": caller.user["id"], "id": command_id(data.id)}
    return json_response(await tournament_calls.OPEN.call_encoded(bus, cast(tournament_calls.OpenRequest, request)))


@get("/tournaments", summary="List tournaments", guards=[_READING], security=OPTIONAL_LOGIN)
async def list_tournaments(
    request: HttpRequest,
    bus: NamedDependency[Bus],
    mine: Annotated[bool, QueryParameter(description="Only those that the caller plays in or organises")] = False,
    cursor: Cursor = FIRST_PAGE,
) -> Response[Tournaments]:
    caller = await (required_caller if mine else optional_caller)(request, bus)
    page = tournament_calls.ListRequest(user=caller.user["id"] if caller else None, mine=mine, skip=int(cursor))
    return json_response(await tournament_calls.LIST.call_encoded(bus, page))


@get(
    "/tournaments/{tournament_id:str}",
    summary="A tournament's pairings and standings",
    guards=[_READING],
    security=OPTIONAL_LOGIN,
    responses=refusals(404),
)
async def tournament(
    request: HttpRequest, bus: NamedDependency[Bus], tournament_id: TournamentId
) -> Response[Tournament]:
    caller = await optional_caller(request, bus)
    view = tournament_calls.ViewRequest(tournament=tournament_id, user=caller.user["id"] if caller else None)
    return json_response(await tournament_calls.VIEW.call_encoded(bus, view))


def _change_route(change: tournament_calls.Change, summary: str) -> HTTPRouteHandler:
    @post(
        f"/tournaments/{{tournament_id:str}}/{change}",
        status_code=200,
        summary=summary,
        guards=[Cost("commands", weight=10)],
        responses=refusals(404, 409),
    )
    async def tournament(
        bus: NamedDependency[Bus], caller: NamedDependency[Caller], tournament_id: TournamentId
    ) -> Response[Tournament]:
        request = tournament_calls.ChangeRequest(tournament=tournament_id, user=caller.user["id"], change=change)
        return json_response(await tournament_calls.CHANGE.call_encoded(bus, request))

    return tournament


@post(
    "/tournaments/{tournament_id:str}/enter",
    status_code=200,
    summary="Enter a standing bot that plays this game",
    guards=[Cost("commands", weight=10)],
    responses=refusals(404, 409),
)
async def enter_bot(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], tournament_id: TournamentId, data: EnterBot
) -> Response[Tournament]:
    request = tournament_calls.ChangeRequest(
        tournament=tournament_id, user=caller.user["id"], change="enter", target=data.user
    )
    return json_response(await tournament_calls.CHANGE.call_encoded(bus, request))


@post(
    "/tournaments/{tournament_id:str}/remove",
    status_code=200,
    summary="Remove a player, who forfeits their game",
    guards=[Cost("commands")],
    responses=refusals(404),
)
async def remove_player(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], tournament_id: TournamentId, data: RemovePlayer
) -> Response[Tournament]:
    request = tournament_calls.ChangeRequest(
        tournament=tournament_id, user=caller.user["id"], change="remove", target=data.user
    )
    return json_response(await tournament_calls.CHANGE.call_encoded(bus, request))


@patch(
    "/tournaments/{tournament_id:str}",
    summary="Rename a tournament",
    guards=[Cost("commands")],
    responses=refusals(404),
)
async def rename_tournament(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], tournament_id: TournamentId, data: RenameTournament
) -> Response[Tournament]:
    request = tournament_calls.ChangeRequest(
        tournament=tournament_id, user=caller.user["id"], change="rename", name=data.name
    )
    return json_response(await tournament_calls.CHANGE.call_encoded(bus, request))


ROUTES = [
    rename_tournament,
    open_tournament,
    list_tournaments,
    tournament,
    _change_route("join", "Join, also late, or again"),
    _change_route("leave", "Leave, which resigns the present round's game"),
    _change_route("start", "Pair the first round"),
    _change_route("end", "Pair no further round"),
    enter_bot,
    remove_player,
]
