"""The AsyncAPI document of the sockets and the public subjects, made from the same models as the messages."""

from functools import cache
from typing import Any, NamedTuple, get_args

from litestar import MediaType, Request
from litestar.openapi.plugins import OpenAPIRenderPlugin
from pydantic import TypeAdapter
from pydantic_core import to_json

from facedown.protocol import subjects
from facedown.protocol.chat import ChatFrame, ChatHistory, ChatRemoved
from facedown.protocol.club import Overview
from facedown.protocol.messages import ErrorMessage, GameMessage, LobbyMessage, Update
from facedown.protocol.notices import UserMessage
from facedown.protocol.views import Summary
from facedown_server.edge.schema.openapi import SCHEMAS
from facedown_server.edge.sockets.frames import FRAME_TYPES


class _Channel(NamedTuple):
    server: str
    address: str
    summary: str
    sends: tuple[Any, ...]
    receives: tuple[Any, ...] = ()


_FRAMES = tuple(frame_type.model for frame_type in FRAME_TYPES.values())
_TO_A_GAME_SOCKET = (*get_args(GameMessage), ChatFrame, ChatRemoved, ChatHistory)
_CHANNELS = {
    "game": _Channel("edge", "/games/{id}/ws", "One viewer's stream of a game", _TO_A_GAME_SOCKET, _FRAMES),
    "lobby": _Channel("edge", "/lobby/ws", "Changes to the list of games", (LobbyMessage, ErrorMessage)),
    "me": _Channel("edge", "/me/ws", "The caller's notices", (*get_args(UserMessage), Overview, ErrorMessage)),
    "public": _Channel("nats", subjects.updates("{id}", "public"), "The public's updates in a listed game", (Update,)),
    "seat": _Channel("nats", subjects.updates("{id}", "seat.{seat}"), "A seat's updates; for operators", (Update,)),
    "observer": _Channel("nats", subjects.updates("{id}", "observer"), "Observers' updates; for operators", (Update,)),
    "tables": _Channel("nats", subjects.LOBBY.replace("*", "{change}"), "Changes to the list", (LobbyMessage,)),
    "results": _Channel("nats", subjects.results("{kind}"), "Each finished, listed game, at least once", (Summary,)),
}
_PARAMETERS: dict[str, dict[str, Any]] = {
    "id": {"description": "A game's id"},
    "seat": {"description": "A seat's number, from 0"},
    "change": {"enum": list(get_args(subjects.Change))},
    "kind": {"description": "A kind of game, such as war"},
}


@cache
def _components() -> dict[str, Any]:
    """They are made only once, since that takes as long as dozens of ordinary requests."""
    models = {model.__name__: model for each in _CHANNELS.values() for model in (*each.sends, *each.receives)}
    payloads, schemas = TypeAdapter.json_schemas(
        [(name, "validation", TypeAdapter(model)) for name, model in models.items()],
        ref_template=SCHEMAS + "{model}",
    )
    return {
        "messages": {name: {"payload": payloads[name, "validation"]} for name in models},
        "schemas": schemas["$defs"],
    }


def document(version: str, host: str, secure: bool) -> dict[str, Any]:
    return {
        "asyncapi": "3.0.0",
        "info": {"title": "Facedown", "version": version},
        "defaultContentType": "application/json",
        "servers": {
            "edge": {
                "host": host,
                "pathname": "{prefix}/api/v1",
                "protocol": "wss" if secure else "ws",
                "variables": {"prefix": {"default": "", "description": "A proxy's path prefix, such as /tables"}},
            },
            "nats": {
                "host": "{address}",
                "protocol": "nats",
                "variables": {"address": {"description": "As `facedown up` prints it, or the operator says"}},
            },
        },
        "channels": {name: _described(channel) for name, channel in _CHANNELS.items()},
        "operations": {
            f"{action}_{name}": {
                "action": action,
                "channel": {"$ref": f"#/channels/{name}"},
                "messages": [{"$ref": f"#/channels/{name}/messages/{model.__name__}"} for model in sent],
            }
            for name, channel in _CHANNELS.items()
            for action, sent in (("send", channel.sends), ("receive", channel.receives))
            if sent
        },
        "components": _components(),
    }


def _described(channel: _Channel) -> dict[str, Any]:
    names = [model.__name__ for model in (*channel.sends, *channel.receives)]
    described = {
        "address": channel.address,
        "summary": channel.summary,
        "servers": [{"$ref": f"#/servers/{channel.server}"}],
        "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in names},
    }
    parameters = {name: each for name, each in _PARAMETERS.items() if f"{{{name}}}" in channel.address}
    return {**described, "parameters": parameters} if parameters else described


class AsyncApiDocument(OpenAPIRenderPlugin):
    def __init__(self) -> None:
        super().__init__(path="/asyncapi.json", media_type=MediaType.JSON)

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        return to_json(document(openapi_schema["info"]["version"], request.url.netloc, request.url.scheme == "https"))
