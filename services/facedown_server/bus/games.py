"""Reaching a game wherever it is: the engine has it until it ends, and the log service after that."""

import asyncio
from typing import Literal

from facedown.protocol.errors import Refused
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus

ARCHIVE_TIMEOUT = 15.0


async def follow_engines(bus: Bus) -> None:
    await bus.follow_takeovers(calls.ENGINE, calls.ROLL_CALL)


async def ask_game(
    bus: Bus,
    verb: Literal["view", "command"],
    request: calls.ViewCall | calls.CommandCall,
    done: asyncio.Future[None] | None = None,
) -> bytes:
    try:
        return await bus.call_raw(calls.engine(verb, request["game"]), request, done=done)
    except Refused as refusal:
        if refusal.code != "GAME_NOT_FOUND":
            raise
    return await bus.call_raw(calls.archive(verb), request, ARCHIVE_TIMEOUT)
