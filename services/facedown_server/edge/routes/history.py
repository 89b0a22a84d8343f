"""The routes that read the past from the log service: a game's updates, record, rules and files, and a user's tally."""

from contextlib import suppress
from typing import Annotated

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.params import FromPath, FromQuery, QueryParameter

from facedown.protocol.errors import Refused
from facedown.protocol.messages import GameRecord, History, Tally
from facedown.protocol.rules import Rules
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls, log_calls
from facedown_server.contracts.engine_calls import ViewRequest
from facedown_server.contracts.games import rules_of_game
from facedown_server.contracts.updates import copy_offers
from facedown_server.edge.checks.costs import EXPENSIVE
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.checks.parameters import GameId, WholeNumber
from facedown_server.edge.responses import json_response, refusals

_FIRST_VERSION = WholeNumber(0)


@get(
    "/games/{game_id:str}/updates",
    summary="The caller's updates after a version",
    guards=[EXPENSIVE],
    responses=refusals(403),
)
async def updates(
    bus: NamedDependency[Bus],
    viewer: NamedDependency[ViewRequest],
    after: FromQuery[WholeNumber] = _FIRST_VERSION,
    view: Annotated[str, QueryParameter(name="as", description="Once finished: a seat's number, or `all`")] = "",
) -> Response[History]:
    request = log_calls.UpdatesRequest(game=viewer["game"], user=viewer["user"], after=int(after))
    if view:
        request["view"] = view
        return json_response(await log_calls.UPDATES.call_encoded(bus, request))
    page = await log_calls.UPDATES.call(bus, request)
    if page["next"] is None:
        await _fill_in_offers(bus, viewer, page)
    return json_response(page)


async def _fill_in_offers(bus: Bus, viewer: ViewRequest, last_page: History) -> None:
    """The log service has the updates, but only the engine knows which moves are on offer after the newest one."""
    base = last_page["base"]
    newest = last_page["updates"][-1] if last_page["updates"] else base
    if base["you"]["seat"] in newest["active"]:
        with suppress(Refused):
            now = await engine_calls.VIEW.call(bus, viewer)
            if (now["stream"], now["version"]) == (base["stream"], newest["version"]):
                copy_offers(now, newest)


@get(
    "/games/{game_id:str}/record",
    summary="Everything about a finished game",
    guards=[EXPENSIVE],
    responses=refusals(403),
)
async def record(bus: NamedDependency[Bus], game_id: GameId) -> Response[GameRecord]:
    return json_response(await log_calls.RECORD.call_encoded(bus, {"game": game_id}))


@get("/games/{game_id:str}/rules", summary="The declarations that the game was opened with")
async def rules(bus: NamedDependency[Bus], game_id: GameId) -> Response[Rules]:
    return json_response(await rules_of_game(bus, game_id))


@get(
    "/games/{game_id:str}/{file_format:str}",
    summary="The game as a file, in a format that its kind has, such as sgf",
    media_type="*/*",
    response_description="The file. Its format decides the media type, such as application/x-go-sgf",
    guards=[EXPENSIVE],
    responses=refusals(403),
)
async def download(
    bus: NamedDependency[Bus],
    viewer: NamedDependency[ViewRequest],
    file_format: FromPath[str],
    view: Annotated[str, QueryParameter(description="Whose view. Until the end, only one that the caller has")] = "",
) -> Response[bytes]:
    return await file_response(bus, viewer, file_format, view)


async def file_response(bus: Bus, viewer: ViewRequest, file_format: str, view: str) -> Response[bytes]:
    request = log_calls.FileRequest(game=viewer["game"], user=viewer["user"], format=file_format, view=view)
    file = await log_calls.FILE.call(bus, request)
    headers = {"Cache-Control": "no-store", "Content-Disposition": f'attachment; filename="{file["name"]}"'}
    return Response(file["text"].encode(), media_type=file["media_type"], headers=headers)


@get("/tally", summary="How the caller's finished games ended, for each kind")
async def tally(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[Tally]:
    return json_response(await log_calls.TALLY.call_encoded(bus, {"user": caller.user["id"]}))


ROUTES = [updates, record, rules, download, tally]
