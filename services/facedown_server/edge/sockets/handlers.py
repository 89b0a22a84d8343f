"""The websocket routes. A handler sets its socket up and returns, and the `DetachedSocket` lives on without it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from litestar import WebSocket, websocket
from litestar.di import NamedDependency
from litestar.handlers import WebsocketRouteHandler
from nats.aio.msg import Msg

from facedown.protocol import subjects
from facedown.protocol.errors import Refused
from facedown_server.contracts.engine_calls import ViewRequest
from facedown_server.contracts.notices import said_in, to_user
from facedown_server.edge.checks.door import require_member
from facedown_server.edge.checks.logins import Caller, optional_caller, required_caller
from facedown_server.edge.checks.parameters import WholeNumber, checked_game_id
from facedown_server.edge.context import context_of
from facedown_server.edge.limits import address_of
from facedown_server.edge.sockets.catch_up import send_chat_history, send_overview
from facedown_server.edge.sockets.chat_feed import ChatFeed
from facedown_server.edge.sockets.frames import GameSocket, admit_frame, handle_frame
from facedown_server.edge.sockets.outbox import Outbox
from facedown_server.edge.sockets.socket_registry import SocketRegistry
from facedown_server.edge.sockets.user_feed import UserFeed
from facedown_server.edge.sockets.websocket import DetachedSocket

Handshake = WebSocket[Any, Any, Any]
Setup = Callable[[Handshake, SocketRegistry, DetachedSocket, Outbox], Awaitable[None]]

PING_SECONDS = 5
_RELAXED_PING_SECONDS = 20
"""For a socket that is not a game's. Nobody waits for its user, and pings are most of what an idle socket costs."""


async def game_socket(socket: Handshake, registry: SocketRegistry, detached: DetachedSocket, outbox: Outbox) -> None:
    caller, address = await optional_caller(socket, registry.bus), address_of(socket.client)
    if await detached.is_abandoned():
        # The client gave up while it waited. The engine would take it for a player who came back and left.
        return
    _count(detached, registry, address, caller)
    game_id = checked_game_id(socket.path_params["game_id"])
    follower = detached.cleanup.enter_context(registry.following(outbox, game_id, caller))
    # Without a usable `after`, the client gets a snapshot.
    with suppress(ValueError):
        follower.version = int(WholeNumber.parse(socket.query_params.get("after", "")))
        follower.stream = socket.query_params.get("stream")
    # It is only a guess, which saves a request to the engine. The engine still says whose updates the socket gets.
    with suppress(ValueError):
        if caller:
            follower.likely_viewer = f"seat.{WholeNumber.parse(socket.query_params.get('seat', ''))}"
    feed = None
    if context_of(socket).chat and _is_set(socket, "chat"):
        feed = ChatFeed(outbox, follower.user_id)
        detached.cleanup.callback(registry.fanout.remove, said_in(game_id), feed.receive)
        await registry.fanout.add(said_in(game_id), feed.receive)
    await asyncio.wait([follower.sync(first=True)])
    if feed:
        feed.start()
        if _is_set(socket, "catch_up"):
            # In the background, so that a move never waits for the talk.
            viewer = ViewRequest(game=game_id, user=follower.user_id)
            registry.bus.spawn(send_chat_history(registry, outbox, address, viewer))
    detached.on_frame = partial(handle_frame, GameSocket(registry.bus, registry.limits, address, follower))


async def lobby_socket(socket: Handshake, registry: SocketRegistry, detached: DetachedSocket, outbox: Outbox) -> None:
    address = address_of(socket.client)

    def forward(change: Msg) -> None:
        outbox.send_json(change.data)

    detached.cleanup.enter_context(registry.limits.count_socket(address, None))
    detached.cleanup.callback(registry.fanout.remove, subjects.LOBBY, forward)
    await registry.fanout.add(subjects.LOBBY, forward)
    registry.lobby_sockets.add(outbox)
    detached.cleanup.callback(registry.lobby_sockets.remove, outbox)
    is_public = not context_of(socket).site["members_only"]
    # Where the list is public, a bad login only means that nobody is online by this socket.
    with suppress(Refused) if is_public else nullcontext():
        if caller := await optional_caller(socket, registry.bus):
            detached.cleanup.enter_context(registry.online_until_logout(caller, None if is_public else outbox))
    detached.on_frame = partial(_refuse_frame, registry, address, outbox, "The lobby's socket")


async def user_socket(socket: Handshake, registry: SocketRegistry, detached: DetachedSocket, outbox: Outbox) -> None:
    caller, address = await required_caller(socket, registry.bus), address_of(socket.client)
    if await detached.is_abandoned():
        return
    feed, subject = UserFeed(outbox, caller, _is_set(socket, "all")), to_user(caller.user["id"])
    _count(detached, registry, address, caller)
    detached.cleanup.enter_context(registry.feeding(feed))
    detached.cleanup.callback(registry.fanout.remove, subject, feed.receive)
    await registry.fanout.add(subject, feed.receive)
    if _is_set(socket, "catch_up"):
        await send_overview(registry, outbox, address, caller)
    else:
        feed.ask_to_refetch()
    detached.on_frame = partial(_refuse_frame, registry, address, outbox, "This socket")


def _count(detached: DetachedSocket, registry: SocketRegistry, address: str, caller: Caller | None) -> None:
    """Counts the socket against its limits, and its user as online, until it closes."""
    detached.cleanup.enter_context(registry.limits.count_socket(address, caller.user["id"] if caller else None))
    if caller:
        detached.cleanup.enter_context(registry.online.counting(caller.user["id"]))


def _is_set(socket: Handshake, parameter: str) -> bool:
    return socket.query_params.get(parameter, "").lower() in ("true", "1")


async def _refuse_frame(registry: SocketRegistry, address: str, outbox: Outbox, which: str, frame: str | bytes) -> None:
    if admit_frame(registry.limits, address, outbox, frame):
        outbox.send_error(Refused(f"{which} takes no messages.", "INVALID_REQUEST"))


def _route(path: str, set_up: Setup, ping_seconds: float) -> WebsocketRouteHandler:
    """Every socket comes through here, and so through the door. A refusal is sent to the client, and closes it."""

    @websocket(path)
    async def accept(socket: Handshake, registry: NamedDependency[SocketRegistry]) -> None:
        # A browser drops the connection unless one of the subprotocols that it offered is chosen.
        offered = socket.headers.get("sec-websocket-protocol", "").partition(",")[0].strip()
        # The checks come after this, because a browser cannot read why a handshake was refused.
        await socket.accept(subprotocols=offered or None)
        detached = DetachedSocket.of(socket.scope)
        detached.ping_interval = ping_seconds
        outbox = Outbox(detached)
        try:
            if _is_set(socket, "catch_up"):
                # The later checks find the caller already known.
                await optional_caller(socket, registry.bus, registry.recent_logins.identify)
            await require_member(socket)
            await set_up(socket, registry, detached, outbox)
        except Refused as refusal:
            outbox.close_with_error(refusal)

    return accept


ROUTES = [
    _route("/games/{game_id:str}/ws", game_socket, PING_SECONDS),
    _route("/lobby/ws", lobby_socket, _RELAXED_PING_SECONDS),
    _route("/me/ws", user_socket, _RELAXED_PING_SECONDS),
]
