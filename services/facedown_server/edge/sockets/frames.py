"""What a client can send on a game's socket. `FRAME_TYPES` gives each `type` of frame its model and its handler."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Generic

from facedown.protocol.errors import Refused
from facedown.protocol.requests import MAX_BYTES, ActionFrame
from facedown_server.bus.connection import Bus
from facedown_server.contracts.engine_calls import UserCommand
from facedown_server.contracts.games import send_socket_command
from facedown_server.edge.checks.logins import not_logged_in
from facedown_server.edge.checks.validation import Model, command_id, read_json, too_large, validated
from facedown_server.edge.limits import Limits
from facedown_server.edge.sockets.follower import Follower
from facedown_server.edge.sockets.outbox import Outbox


@dataclass(frozen=True, slots=True)
class GameSocket:
    """What a frame's handler works with. The follower has the game's id, the caller and the outbox."""

    bus: Bus
    limits: Limits
    address: str
    follower: Follower


@dataclass(frozen=True)
class FrameType(Generic[Model]):
    model: type[Model]
    handler: Callable[[GameSocket, Model], Awaitable[None]]
    """If it raises `Refused`, the client gets an `error` message with the frame's `id` as its `action_id`."""


async def _act(socket: GameSocket, frame: ActionFrame) -> None:
    follower = socket.follower
    if follower.caller is None:
        raise not_logged_in()
    user, action_id = follower.caller.user, command_id(frame.id)
    socket.limits.count_command(user["id"])
    command: UserCommand = {
        "type": "act",
        "user": user,
        "id": action_id,
        "action": frame.action,
        "version": frame.version,
    }
    receipt = await send_socket_command(socket.bus, follower.game_id, command, follower.expect_update(action_id))
    # A new action is acknowledged by its own update. Only one that had taken effect before gets a receipt.
    if receipt and frame.id:
        if follower.version < receipt["version"]:
            await asyncio.wait([follower.sync()])
        follower.outbox.send({"type": "ack", "action_id": frame.id, "version": receipt["version"]})


FRAME_TYPES: dict[str, FrameType[Any]] = {
    "action": FrameType(ActionFrame, _act),
}


async def handle_frame(socket: GameSocket, frame: str | bytes) -> None:
    outbox = socket.follower.outbox
    if not admit_frame(socket.limits, socket.address, outbox, frame):
        return
    frame_id = None
    try:
        sent = _read(frame)
        # A frame of no known type is checked as an action, whose model then says what is wrong with it.
        frame_type = FRAME_TYPES.get(str(sent.get("type")), FRAME_TYPES["action"])
        message = validated(frame_type.model, sent)
        frame_id = sent.get("id")
        await frame_type.handler(socket, message)
    except Refused as refusal:
        outbox.send_error(refusal, frame_id)


def admit_frame(limits: Limits, address: str, outbox: Outbox, frame: str | bytes) -> bool:
    """Counts the frame as a request. Past the limit the socket is closed, since a flood is not worth answering."""
    try:
        # An oversized frame weighs as much as the full frames that it could hold.
        limits.count_request(address, weight=1 + len(frame) // MAX_BYTES)
    except Refused as refusal:
        outbox.close_with_error(refusal)
        return False
    return True


def _read(frame: str | bytes) -> dict[str, Any]:
    if len(frame) > MAX_BYTES or (isinstance(frame, str) and len(frame.encode()) > MAX_BYTES):
        raise too_large()
    if isinstance(frame, bytes):
        raise Refused("Send JSON in text frames, not binary ones.", "INVALID_REQUEST")
    return read_json(frame)
