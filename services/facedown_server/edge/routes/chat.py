"""The routes for talk."""

from typing import cast

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath

from facedown.protocol.chat import Chat, ChatMessage, Say
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, lobby_calls
from facedown_server.contracts.engine_calls import ViewRequest
from facedown_server.edge.checks.costs import EXPENSIVE, READING_TALK, Cost
from facedown_server.edge.checks.file_requests import wants_file
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.checks.parameters import GameId, check_game_id
from facedown_server.edge.checks.validation import HttpRequest, command_id
from facedown_server.edge.context import Connection, context_of
from facedown_server.edge.responses import json_response, refusals
from facedown_server.edge.routes.history import file_response


async def _require_talk(connection: Connection, _: BaseRouteHandler) -> None:
    if not context_of(connection).chat:
        raise Refused("Talk is turned off on this server.", "FORBIDDEN")


async def _guard_reading(connection: Connection, handler: BaseRouteHandler) -> None:
    if await wants_file(connection, "chat"):
        await EXPENSIVE(connection, handler)
    else:
        await _require_talk(connection, handler)
        await READING_TALK(connection, handler)


@get(
    "/games/{game_id:str}/chat",
    summary="The talk that the caller may read",
    guards=[check_game_id, _guard_reading],
    responses=refusals(403, 422),
)
async def read_chat(
    request: HttpRequest, bus: NamedDependency[Bus], viewer: NamedDependency[ViewRequest]
) -> Response[Chat]:
    if await wants_file(request, "chat"):
        return cast(Response[Chat], await file_response(bus, viewer, "chat", request.query_params.get("view", "")))
    return json_response(await lobby_calls.CHAT.call_encoded(bus, viewer))


@post(
    "/games/{game_id:str}/chat",
    status_code=200,
    summary="Say something",
    guards=[_require_talk, Cost("talk")],
    responses=refusals(403, 404, 422),
)
async def say(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, data: Say
) -> Response[ChatMessage]:
    request: lobby_calls.SayRequest = {
        "game": game_id,
        "user": caller.user,
        "id": command_id(data.id),
        "channel": data.channel,
        "text": data.text,
    }
    return json_response(await lobby_calls.SAY.call_encoded(bus, request))


@post(
    "/games/{game_id:str}/chat/{message_id:str}/report",
    status_code=204,
    summary="Report a message to the admins",
    guards=[_require_talk, Cost("talk")],
    responses=refusals(400, 422),
)
async def report(
    bus: NamedDependency[Bus], caller: NamedDependency[Caller], game_id: GameId, message_id: FromPath[str]
) -> None:
    await club_calls.REPORT.call(bus, {"game": game_id, "message": message_id, "user": caller.user["id"]})


ROUTES = [read_chat, say, report]
