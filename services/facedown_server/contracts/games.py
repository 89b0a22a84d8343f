"""Reaching a game wherever it is: the engine has it until it ends, and the log service after that."""

import asyncio
from contextlib import suppress
from typing import cast

from facedown.protocol.chat import Access
from facedown.protocol.errors import Refused
from facedown.protocol.rules import Rules
from facedown.protocol.views import Snapshot
from facedown_server.bus.calls import Call, Encoded, Reply, Request
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls, log_calls, notices
from facedown_server.contracts.engine_calls import CommandRequest, OpenRequest, Receipt, UserCommand, ViewRequest


async def follow_engines(bus: Bus) -> None:
    """From now on a call to a partition that has no owner waits, and is sent again when an engine takes it over."""

    def resend(roll_call: notices.RollCall) -> None:
        bus.exchanges.resend(tuple(f"{engine_calls.PREFIX}{partition}." for partition in roll_call["gained"] or ()))

    bus.exchanges.wait_for_responders(engine_calls.PREFIX)
    await notices.ROLL_CALL.listen(bus, resend)


async def open_game(bus: Bus, request: OpenRequest) -> Snapshot:
    snapshot = await engine_calls.OPEN.call(bus, request)
    assert snapshot is not None, "only a request with `check_only` is answered with null"
    return snapshot


async def view_game(bus: Bus, request: ViewRequest) -> Encoded[Snapshot]:
    return await _engine_or_log(bus, engine_calls.VIEW, log_calls.VIEW, request)


async def rules_of_game(bus: Bus, game_id: str) -> Encoded[Rules]:
    """The log service has the rules of live games too, so a live game's rules need only one of the two services."""
    with suppress(Refused):
        return await engine_calls.RULES.call_encoded(bus, {"game": game_id})
    return await log_calls.RULES.call_encoded(bus, {"game": game_id})


async def talk_access(bus: Bus, request: ViewRequest) -> Access:
    return (await _engine_or_log(bus, engine_calls.ACCESS, log_calls.ACCESS, request)).parse()


async def send_command(bus: Bus, game_id: str, command: UserCommand) -> Encoded[Snapshot]:
    request: CommandRequest = {"game": game_id, "command": command, "brief": False}
    return cast(Encoded[Snapshot], await _engine_or_log(bus, engine_calls.COMMAND, log_calls.COMMAND, request))


async def dismiss_user(bus: Bus, request: engine_calls.DismissRequest) -> None:
    """A game that has just ended, or that cannot be played, is left as it is."""
    try:
        await engine_calls.DISMISS.call(bus, request)
    except Refused as refusal:
        if refusal.code == "UNAVAILABLE":
            raise


async def send_socket_command(
    bus: Bus, game_id: str, command: UserCommand, shown: asyncio.Future[None]
) -> Receipt | None:
    """Returns None once the caller has resolved `shown`, on seeing the command's update. A repeat gets a receipt."""
    request: CommandRequest = {"game": game_id, "command": command, "brief": True}
    reply = await _engine_or_log(bus, engine_calls.COMMAND, log_calls.COMMAND, request, shown)
    return {"version": reply.parse()["version"]} if reply.json else None


async def _engine_or_log(
    bus: Bus,
    of_engine: Call[Request, Reply],
    of_log: Call[Request, Reply],
    request: Request,
    done: asyncio.Future[None] | None = None,
) -> Encoded[Reply]:
    try:
        return await of_engine.call_encoded(bus, request, done=done)
    except Refused as refusal:
        if refusal.code != "GAME_NOT_FOUND":
            raise
    try:
        return await of_log.call_encoded(bus, request)
    except Refused as second:
        # The log service refuses a game that is live, which this one is if it was opened between the two calls.
        if second.code == "UNAVAILABLE":
            with suppress(Refused):
                return await of_engine.call_encoded(bus, request)
        raise
