"""Sends one socket its viewer's updates in order: with no gap, no repeat, and never another viewer's update."""

import asyncio

from msgspec import Struct
from msgspec.json import Decoder, encode
from nats.aio.msg import Msg
from pydantic_core import from_json

from facedown.protocol import messages
from facedown.protocol.errors import Refused
from facedown.protocol.views import Snapshot, You
from facedown_server.bus.connection import Bus
from facedown_server.bus.exchanges import TIMEOUT
from facedown_server.contracts import engine_calls, log_calls, updates
from facedown_server.contracts.games import view_game
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.sockets.fanout import Fanout
from facedown_server.edge.sockets.outbox import Outbox

_MAX_MISSED = 100
"""If a socket has missed more updates than this, a snapshot is cheaper."""
_NO_VERSION = -2
"""No update can be the one after this version, so each update that comes starts a sync."""


class _UpdateOrigin(Struct):
    """The only field of an update that the edge reads."""

    action_id: str | None = None


_read_origin = Decoder(_UpdateOrigin).decode


class Follower:
    def __init__(self, bus: Bus, fanout: Fanout, outbox: Outbox, game_id: str, caller: Caller | None) -> None:
        self.outbox = outbox
        self.game_id = game_id
        self.caller = caller
        self.user_id = caller.user["id"] if caller else None
        self.viewer: str | None = None
        """Whose updates are subscribed to: `public`, `observer` or `seat.<n>`."""
        self.likely_viewer: str | None = None
        """The seat that the client says it has. Its updates are held back until the engine has confirmed that."""
        self.stream: str | None = None
        self.version = 0
        """The last version of `stream` that the client has been sent."""
        self.finished = False
        self._bus = bus
        self._fanout = fanout
        self._subject = ""
        self._expected: tuple[str, asyncio.Future[None]] | None = None
        self._postponed: list[Msg] = []
        self._syncing: asyncio.Task[None] | None = None

    def sync(self, *, first: bool = False) -> asyncio.Task[None]:
        """Asks what the socket lacks, and sends that. Updates that come meanwhile are postponed until it is done."""
        if self._syncing is None:
            self._syncing = self._bus.spawn(self._sync(first))
        return self._syncing

    def send_new_snapshot(self) -> None:
        """Replaces all that the socket was sent, even if the game is now at an earlier version."""
        self.stream, self.version = None, _NO_VERSION
        self.sync()

    def expect_update(self, action_id: str) -> asyncio.Future[None]:
        """Returns a future that is resolved when the update that this action causes has been sent."""
        shown = asyncio.get_running_loop().create_future()
        self._expected = action_id, shown
        return shown

    def send_heartbeat(self) -> None:
        self.outbox.send({"type": "heartbeat", "version": self.version})

    def stop(self) -> None:
        if self._syncing:
            self._syncing.cancel()
        self._unsubscribe()

    def _receive(self, update: Msg) -> None:
        if self._syncing:
            self._postponed.append(update)
            return
        headers = update.headers or {}
        version = int(headers.get(updates.VERSION_HEADER, 0))
        if version <= self.version:
            return
        if version == self.version + 1 and self._is_for_us(headers):
            self.version = version
            self._forward(update.data)
        else:
            self.sync()

    def _forward(self, update: bytes) -> None:
        self.outbox.send_json(update)
        if self._expected and self._expected[0] == _read_origin(update).action_id:
            (_, shown), self._expected = self._expected, None
            if not shown.done():
                shown.set_result(None)

    def _is_for_us(self, headers: dict[str, str]) -> bool:
        """False if the user's seat or role has changed, so that this subject is now another viewer's."""
        if self.viewer and self.viewer.startswith("seat."):
            return headers.get(updates.OCCUPANT_HEADER) == self.user_id
        if self.user_id and updates.ROLES_HEADER in headers:
            return bool(from_json(headers[updates.ROLES_HEADER]).get(self.user_id, "public") == self.viewer)
        return True

    async def _sync(self, first: bool) -> None:
        try:
            await self._catch_up(first)
        except Refused as refusal:
            # A socket that is already open outlasts an outage. The check before each heartbeat syncs it again.
            if first or refusal.code != "UNAVAILABLE":
                self.outbox.close_with_error(refusal)
            self._postponed.clear()
        finally:
            self._syncing = None
        postponed, self._postponed = self._postponed, []
        for update in postponed:
            self._receive(update)

    async def _catch_up(self, first: bool) -> None:
        request: engine_calls.ViewRequest = {"game": self.game_id, "user": self.user_id, "edge": self._bus.id}
        if first and self.likely_viewer:
            self.viewer, self._subject = self.likely_viewer, updates.subject_for(self.game_id, self.likely_viewer, {})
            await self._fanout.add(self._subject, self._receive)
        while True:
            encoded = await view_game(self._bus, request)
            snapshot = encoded.parse()
            viewer = _viewer(snapshot["you"])
            if snapshot["status"] == "finished" or viewer == self.viewer:
                break
            # Subscribe, then ask again, so that nothing falls between the snapshot and the first update.
            if self.viewer:
                # If the next request fails, an update of the new stream must not follow one of the old stream.
                self.stream, self.version = None, _NO_VERSION
            self._unsubscribe()
            self.viewer, self._subject = viewer, updates.subject_for(self.game_id, viewer, snapshot["options"])
            await self._fanout.add(self._subject, self._receive)
        if not first and snapshot["stream"] == self.stream and snapshot["version"] < self.version:
            # The snapshot is stale: its engine has not noticed yet that another engine has taken the game over.
            return
        missed = await self._missed_updates(snapshot)
        self.stream, self.version = snapshot["stream"], snapshot["version"]
        if snapshot["status"] == "finished":
            self.finished = True
            self._unsubscribe()
        if missed is None:
            self.outbox.send_json(encoded.json)
        elif first and not missed:
            self.send_heartbeat()
        for update in missed or ():
            self._forward(encode(update))

    async def _missed_updates(self, snapshot: Snapshot) -> list[messages.Update] | None:
        """The updates that bring the socket up to the snapshot, or None if the snapshot itself must be sent."""
        count = snapshot["version"] - self.version
        if snapshot["stream"] != self.stream or not 0 <= count <= _MAX_MISSED:
            return None
        if count == 0:
            return []
        request: log_calls.UpdatesRequest = {"game": self.game_id, "user": self.user_id, "after": self.version}
        try:
            page = await log_calls.UPDATES.call(self._bus, request, TIMEOUT)
        except Refused:
            return None
        if page["base"]["stream"] != self.stream or len(page["updates"]) < count:
            return None
        updates.copy_offers(snapshot, page["updates"][count - 1])
        return page["updates"][:count]

    def _unsubscribe(self) -> None:
        if self.viewer:
            self._fanout.remove(self._subject, self._receive)
        self.viewer = None
        self._postponed.clear()


def _viewer(you: You) -> str:
    return you["role"] if you["seat"] is None else f"seat.{you['seat']}"
