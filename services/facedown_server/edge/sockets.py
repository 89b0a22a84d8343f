"""The two websocket routes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import websocket
from litestar.params import FromPath
from pydantic_core import from_json

from facedown.protocol import subjects
from facedown.protocol.errors import Refused
from facedown.protocol.requests import MAX_BYTES, ActionFrame
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus
from facedown_server.bus.games import ask_game
from facedown_server.edge import logins
from facedown_server.edge.follower import Follower
from facedown_server.edge.intake import checked_id, command_id, read_json, too_large, validated
from facedown_server.edge.limits import Limits
from facedown_server.edge.outbox import Outbox, Socket
from facedown_server.edge.switchboard import Switchboard


@websocket("/games/{game_id:str}/ws")
async def game_socket(socket: Socket, game_id: FromPath[str]) -> None:
    switchboard: Switchboard = socket.app.state.switchboard
    bus: Bus = socket.app.state.bus
    async with _accepted(socket) as outbox:
        caller, address = await logins.caller(socket), logins.address(socket)
        with (
            switchboard.limits.socket(address, caller.user["id"] if caller else None),
            switchboard.following(outbox, checked_id(game_id), caller) as follower,
        ):
            after = socket.query_params.get("after", "")
            if after.isascii() and after.isdigit() and len(after) < 16:
                follower.stream, follower.version = socket.query_params.get("stream"), int(after)
            await asyncio.wait([follower.sync(first=True)])
            async for frame in _frames(socket):
                await _take(bus, switchboard.limits, address, follower, frame)


@websocket("/lobby/ws")
async def lobby_socket(socket: Socket) -> None:
    switchboard: Switchboard = socket.app.state.switchboard
    async with _accepted(socket) as outbox:

        def forward(text: str, headers: dict[str, str]) -> None:
            outbox.send_text(text)

        with switchboard.limits.socket(logins.address(socket), None):
            await switchboard.fanout.add(subjects.LOBBY, forward)
            switchboard.lobby_sockets.add(outbox)
            try:
                # Litestar notices a disconnect only in a handler that receives.
                async for _ in _frames(socket):
                    switchboard.limits.request(logins.address(socket))
                    outbox.refuse(Refused("The lobby's socket takes no messages.", "INVALID_REQUEST"))
            finally:
                switchboard.lobby_sockets.remove(outbox)
                switchboard.fanout.remove(subjects.LOBBY, forward)


@asynccontextmanager
async def _accepted(socket: Socket) -> AsyncIterator[Outbox]:
    logins.check_origin(socket)
    # A browser drops the connection unless one of the subprotocols that it offered is chosen.
    offered = socket.headers.get("sec-websocket-protocol", "").partition(",")[0].strip()
    await socket.accept(subprotocols=offered or None)
    outbox = Outbox(socket)
    try:
        yield outbox
    except Refused as refusal:
        outbox.turn_away(refusal)
        async for _ in _frames(socket):
            pass
    finally:
        outbox.stop()


async def _frames(socket: Socket) -> AsyncIterator[str | bytes]:
    while socket.connection_state != "disconnect":
        event = await socket.receive()
        if event["type"] == "websocket.receive":
            yield event.get("bytes") or event.get("text") or ""


async def _take(bus: Bus, limits: Limits, address: str, follower: Follower, frame: str | bytes) -> None:
    # Past the address's rate this raises, and the socket is closed: a flood is not worth answering frame by frame.
    limits.request(address, weight=1 + len(frame) // MAX_BYTES)
    action_id = None
    try:
        if len(frame) > MAX_BYTES or (isinstance(frame, str) and len(frame.encode()) > MAX_BYTES):
            raise too_large()
        if isinstance(frame, bytes):
            raise Refused("Send JSON in text frames, not binary ones.", "INVALID_REQUEST")
        sent = validated(ActionFrame, read_json(frame))
        action_id = sent.id
        if follower.caller is None:
            raise logins.not_logged_in()
        limits.command(follower.caller.user["id"])
        command: calls.UserCommand = {
            "type": "act",
            "user": follower.caller.user,
            "id": command_id(sent.id),
            "action": sent.action,
            "version": sent.version,
        }
        call: calls.CommandCall = {"game": follower.game_id, "command": command, "brief": True}
        answer = await ask_game(bus, "command", call, follower.expect(command["id"]))
    except Refused as refusal:
        follower.outbox.refuse(refusal, action_id)
        return
    if answer and action_id:
        receipt: calls.Receipt = from_json(answer)
        if follower.version < receipt["version"]:
            await asyncio.wait([follower.sync()])
        follower.outbox.send({"type": "ack", "action_id": action_id, "version": receipt["version"]})


ROUTES = [game_socket, lobby_socket]
