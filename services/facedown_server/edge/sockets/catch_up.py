"""What a socket that was opened with `catch_up=true` is sent, in place of the requests that its page would make.

After a restart every page comes back at once, and a request costs the edge far more than a message does.
"""

from contextlib import suppress

from msgspec import Raw
from msgspec.json import encode

from facedown.protocol.errors import Refused
from facedown_server.contracts import club_calls, lobby_calls
from facedown_server.contracts.engine_calls import ViewRequest
from facedown_server.edge.bundle import app_script
from facedown_server.edge.checks.costs import READING_TALK
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.sockets.outbox import Outbox
from facedown_server.edge.sockets.socket_registry import SocketRegistry

MOST_BYTES = 64 * 1024
"""Anything larger is left for the client to fetch. A socket is not compressed, and is closed if it falls behind."""
_OVERVIEW_WEIGHT = 2


async def send_chat_history(registry: SocketRegistry, outbox: Outbox, address: str, viewer: ViewRequest) -> None:
    message: dict[str, object] = {"type": "chat_history"}
    with suppress(Refused):
        registry.limits.count_request(address, READING_TALK.weight)
        chat = await lobby_calls.CHAT.call_encoded(registry.bus, viewer)
        if len(chat.json) <= MOST_BYTES:
            message["chat"] = Raw(chat.json)
    outbox.send_aside(encode(message))


async def send_overview(registry: SocketRegistry, outbox: Outbox, address: str, caller: Caller) -> None:
    message: dict[str, object] = {"type": "overview", "app": app_script()}
    with suppress(Refused):
        registry.limits.count_request(address, _OVERVIEW_WEIGHT)
        overview = await club_calls.OVERVIEW.call_encoded(registry.bus, {"login": caller.login})
        if len(overview.json) <= MOST_BYTES:
            message |= overview.parse()
    outbox.send_aside(encode(message))
