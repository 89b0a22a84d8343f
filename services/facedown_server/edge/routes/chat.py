"""The routes for talk."""

from litestar import Response, get, post
from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler

from facedown.protocol.chat import Chat, ChatMessage, Say
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.contracts.engine_calls import ViewRequest
from facedown_server.edge.checks.costs import Cost
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.checks.parameters import GameId
from facedown_server.edge.checks.validation import command_id
from facedown_server.edge.context import Connection, context_of
from facedown_server.edge.responses import json_response, refusals


async def _require_talk(connection: Connection, _: BaseRouteHandler) -> None:
    if not context_of(connection).chat:
        raise Refused("Talk is turned off on this server.", "FORBIDDEN")


@get(
    "/games/{game_id:str}/chat",
    summary="The talk that the caller may read",
    guards=[_require_talk, Cost("requests", weight=3)],
    responses=refusals(403, 422),
)
async def read_chat(bus: NamedDependency[Bus], viewer: NamedDependency[ViewRequest]) -> Response[Chat]:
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


ROUTES = [read_chat, say]
