"""Keeps one socket level with its viewer's stream: no gap, no repeat, and never another viewer's update."""

import asyncio

from msgspec.json import encode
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

_MOST_MISSED = 100
"""Past this many updates, a snapshot is cheaper."""


class Follower:
    def __init__(self, bus: Bus, fanout: Fanout, outbox: Outbox, game_id: str, caller: Caller | None) -> None:
        self.outbox = outbox
        self.game_id = game_id
        self.caller = caller
        self.user_id = caller.user["id"] if caller else None
        self.viewer: str | None = None
        self.stream: str | None = None
        self.version = 0
        self.finished = False
        self._bus = bus
        self._fanout = fanout
        self._subject = ""
        self._expected: tuple[bytes, asyncio.Future[None]] | None = None
        self._held: list[Msg] = []
        self._syncing: asyncio.Task[None] | None = None

    def sync(self, *, first: bool = False) -> asyncio.Task[None]:
        """Sends whatever the socket lacks. Updates that come meanwhile are held back until that is done."""
        if self._syncing is None:
            self._syncing = self._bus.spawn(self._sync(first))
        return self._syncing

    def start_afresh(self) -> None:
        """What the socket was sent no longer holds, so it gets a whole snapshot, even one of an earlier version."""
        self.stream, self.version = None, -2
        self.sync()

    def expect(self, action_id: str | None) -> asyncio.Future[None]:
        """Resolved when the update for that action has been sent."""
        shown = asyncio.get_running_loop().create_future()
        self._expected = b'"action_id":' + encode(action_id), shown
        return shown

    def heartbeat(self) -> None:
        self.outbox.send({"type": "heartbeat", "version": self.version})

    def stop(self) -> None:
        if self._syncing:
            self._syncing.cancel()
        self._unsubscribe()

    def _receive(self, update: Msg) -> None:
        if self._syncing:
            self._held.append(update)
            return
        headers = update.headers or {}
        version = int(headers.get(updates.VERSION_HEADER, 0))
        if version <= self.version:
            return
        if version == self.version + 1 and self._is_for_us(headers):
            self.version = version
            self._show(update.data)
        else:
            self.sync()

    def _show(self, update: bytes) -> None:
        self.outbox.send_json(update)
        if self._expected and self._expected[0] in update:
            (_, shown), self._expected = self._expected, None
            if not shown.done():
                shown.set_result(None)

    def _is_for_us(self, headers: dict[str, str]) -> bool:
        if self.viewer and self.viewer.startswith("seat."):
            return headers.get(updates.OCCUPANT_HEADER) == self.user_id
        if self.user_id and updates.ROLES_HEADER in headers:
            return bool(from_json(headers[updates.ROLES_HEADER]).get(self.user_id, "public") == self.viewer)
        return True

    async def _sync(self, first: bool) -> None:
        try:
            await self._level(first)
        except Refused as refusal:
            # An outage later on is ridden out: the check behind each heartbeat tries again.
            if first or refusal.code != "UNAVAILABLE":
                self.outbox.turn_away(refusal)
            self._held.clear()
        finally:
            self._syncing = None
        held, self._held = self._held, []
        for update in held:
            self._receive(update)

    async def _level(self, first: bool) -> None:
        call: engine_calls.ViewRequest = {"game": self.game_id, "user": self.user_id, "edge": self._bus.id}
        while True:
            encoded = await view_game(self._bus, call)
            snapshot = encoded.parse()
            viewer = _viewer(snapshot["you"])
            if snapshot["status"] == "finished" or viewer == self.viewer:
                break
            # Subscribe, then ask again, so that nothing falls between the snapshot and the first update.
            if self.viewer:
                # Should the next request fail, no update of the new stream may follow one of the old.
                self.stream, self.version = None, -2
            self._unsubscribe()
            self.viewer, self._subject = viewer, updates.subject_for(self.game_id, viewer, snapshot["options"])
            await self._fanout.add(self._subject, self._receive)
        if not first and snapshot["stream"] == self.stream and snapshot["version"] < self.version:
            # From an engine that has not noticed yet that another took over.
            return
        missed = await self._missed(snapshot)
        self.stream, self.version = snapshot["stream"], snapshot["version"]
        if snapshot["status"] == "finished":
            self.finished = True
            self._unsubscribe()
        if missed is None:
            self.outbox.send_json(encoded.json)
        elif first and not missed:
            self.heartbeat()
        for update in missed or ():
            self._show(encode(update))

    async def _missed(self, snapshot: Snapshot) -> list[messages.Update] | None:
        """None if it takes a snapshot."""
        count = snapshot["version"] - self.version
        if snapshot["stream"] != self.stream or not 0 <= count <= _MOST_MISSED:
            return None
        if count == 0:
            return []
        call: log_calls.UpdatesRequest = {"game": self.game_id, "user": self.user_id, "after": self.version}
        try:
            page = await log_calls.UPDATES.call(self._bus, call, TIMEOUT)
        except Refused:
            return None
        if page["base"]["stream"] != self.stream or len(page["updates"]) < count:
            return None
        page["updates"][count - 1]["legal"] = snapshot["legal"]
        return page["updates"][:count]

    def _unsubscribe(self) -> None:
        if self.viewer:
            self._fanout.remove(self._subject, self._receive)
        self.viewer = None
        self._held.clear()


def _viewer(you: You) -> str:
    return you["role"] if you["seat"] is None else f"seat.{you['seat']}"
