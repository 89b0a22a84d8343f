"""Keeping a socket open across outages, and across the end of a token."""

import asyncio
import time
from collections.abc import Callable
from itertools import cycle
from typing import Any

from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from facedown.client.connection import Connection
from facedown.client.retrying import pauses
from facedown.protocol.errors import Refused

_SILENCE_SECONDS = 12
_FINAL = ("GAME_NOT_FOUND", "UNAUTHENTICATED")


async def stay_connected(
    connection: Connection,
    path: Callable[[], str],
    receive: Callable[[ClientConnection, Any], bool],
    on_lost: Callable[[], None] = lambda: None,
    *,
    has_heartbeats: bool,
) -> None:
    """Ends only with an error. `receive` gets each message, and returns False to connect again."""
    # Where the server sends no heartbeats, only an unanswered ping shows that a link has gone dead.
    silence, ping = (_SILENCE_SECONDS, 20) if has_heartbeats else (None, _SILENCE_SECONDS / 2)
    worked_at, waits = time.monotonic(), pauses()
    for url in cycle(["ws" + url.removeprefix("http") for url in connection.urls]):
        address, headers, has_worked = url + path(), connection.headers(), False
        try:
            async with connect(
                address, additional_headers=headers, close_timeout=1, ping_interval=ping, ping_timeout=ping
            ) as socket:
                while receive(socket, message := await _next_message(socket, silence)):
                    has_worked |= message["type"] != "error"
        except Refused as refusal:
            await connection.regain(refusal, headers)
        except (OSError, WebSocketException) as error:
            outage = 0 if has_worked else time.monotonic() - worked_at
            if outage >= connection.patience:
                raise Refused(f"Cannot reach {address}: {error!r}", "UNAVAILABLE") from error
        finally:
            on_lost()
        if has_worked:
            worked_at, waits = time.monotonic(), pauses()
        await asyncio.sleep(next(waits))


async def _next_message(socket: ClientConnection, silence: float | None) -> Any:
    """Raises a refusal that is of the socket as a whole."""
    async with asyncio.timeout(silence):
        message = from_json(await socket.recv(decode=False))
    if message["type"] == "error" and message["action_id"] is None and message["code"] in _FINAL:
        raise Refused(message["message"], message["code"])
    return message
