"""The two websocket routes. A handler sets its socket up and returns; `line.py` carries it from there."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, cast

from litestar import WebSocket, websocket
from litestar.params import FromPath
from nats.aio.msg import Msg

from facedown.protocol import subjects
from facedown.protocol.errors import Refused
from facedown.protocol.requests import MAX_BYTES, ActionFrame
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls
from facedown_server.contracts.games import send_socket_command
from facedown_server.edge.checks import logins
from facedown_server.edge.checks.limits import Limits
from facedown_server.edge.checks.origins import check_origin
from facedown_server.edge.checks.validation import checked_id, command_id, read_json, too_large, validated
from facedown_server.edge.sockets.follower import Follower
from facedown_server.edge.sockets.outbox import Outbox
from facedown_server.edge.sockets.socket_registry import Switchboard
from facedown_server.edge.sockets.websocket import EXTENSION, Line

Socket = WebSocket[Any, Any, Any]


@websocket("/games/{game_id:str}/ws")
async def game_socket(socket: Socket, game_id: FromPath[str]) -> None:
    switchboard: Switchboard = socket.app.state.switchboard
    async with _accepted(socket) as (line, outbox):
        caller, address = await logins.caller(socket), logins.address(socket)
        line.held.enter_context(switchboard.limits.socket(address, caller.user["id"] if caller else None))
        follower = line.held.enter_context(switchboard.following(outbox, checked_id(game_id), caller))
        after = socket.query_params.get("after", "")
        if after.isascii() and after.isdigit() and len(after) < 16:
            follower.stream, follower.version = socket.query_params.get("stream"), int(after)
        await asyncio.wait([follower.sync(first=True)])
        line.take = partial(_take, socket.app.state.bus, switchboard.limits, address, follower)


@websocket("/lobby/ws")
async def lobby_socket(socket: Socket) -> None:
    switchboard: Switchboard = socket.app.state.switchboard
    async with _accepted(socket) as (line, outbox):
        address = logins.address(socket)

        def forward(change: Msg) -> None:
            outbox.send_json(change.data)

        async def refuse(frame: str | bytes) -> None:
            if _is_within_rate(switchboard.limits, address, outbox, frame):
                outbox.refuse(Refused("The lobby's socket takes no messages.", "INVALID_REQUEST"))

        line.held.enter_context(switchboard.limits.socket(address, None))
        line.held.callback(switchboard.fanout.remove, subjects.LOBBY, forward)
        await switchboard.fanout.add(subjects.LOBBY, forward)
        switchboard.lobby_sockets.add(outbox)
        line.held.callback(switchboard.lobby_sockets.remove, outbox)
        line.take = refuse


@asynccontextmanager
async def _accepted(socket: Socket) -> AsyncIterator[tuple[Line, Outbox]]:
    check_origin(socket)
    # A browser drops the connection unless one of the subprotocols that it offered is chosen.
    offered = socket.headers.get("sec-websocket-protocol", "").partition(",")[0].strip()
    await socket.accept(subprotocols=offered or None)
    line: Line = cast(Any, socket.scope["extensions"])[EXTENSION]["line"]
    outbox = Outbox(line)
    try:
        yield line, outbox
    except Refused as refusal:
        outbox.turn_away(refusal)


def _is_within_rate(limits: Limits, address: str, outbox: Outbox, frame: str | bytes) -> bool:
    """If not, the socket is closed: a flood is not worth answering frame by frame."""
    try:
        limits.request(address, weight=1 + len(frame) // MAX_BYTES)
    except Refused as refusal:
        outbox.turn_away(refusal)
        return False
    return True


async def _take(bus: Bus, limits: Limits, address: str, follower: Follower, frame: str | bytes) -> None:
    if not _is_within_rate(limits, address, follower.outbox, frame):
        return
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
        command: engine_calls.UserCommand = {
            "type": "act",
            "user": follower.caller.user,
            "id": command_id(sent.id),
            "action": sent.action,
            "version": sent.version,
        }
        receipt = await send_socket_command(bus, follower.game_id, command, follower.expect(command["id"]))
    except Refused as refusal:
        follower.outbox.refuse(refusal, action_id)
        return
    if receipt and action_id:
        if follower.version < receipt["version"]:
            await asyncio.wait([follower.sync()])
        follower.outbox.send({"type": "ack", "action_id": action_id, "version": receipt["version"]})


ROUTES = [game_socket, lobby_socket]
