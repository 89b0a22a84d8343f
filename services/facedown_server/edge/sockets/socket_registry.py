"""All the sockets on this edge. The registry passes notices on to them, and sends the quiet ones heartbeats."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from prometheus_client import Gauge
from websockets.frames import CloseCode

from facedown.protocol.errors import Refused
from facedown.protocol.messages import LobbyMessage
from facedown_server.bus.calls import Empty
from facedown_server.bus.connection import Bus
from facedown_server.bus.exchanges import TIMEOUT
from facedown_server.contracts import engine_calls, game_ids, lobby_calls, notices
from facedown_server.contracts.game_list import on_any_change
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.limits import Limits
from facedown_server.edge.sockets.fanout import Fanout
from facedown_server.edge.sockets.follower import Follower
from facedown_server.edge.sockets.online import OnlineUsers
from facedown_server.edge.sockets.outbox import Outbox
from facedown_server.edge.sockets.presence import Presence
from facedown_server.edge.sockets.recent_logins import RecentLogins
from facedown_server.edge.sockets.user_feed import UserFeed

QUIET_SECONDS = 5.0


class SocketRegistry:
    def __init__(self, bus: Bus, limits: Limits) -> None:
        self.bus = bus
        self.limits = limits
        self.fanout = Fanout(bus)
        self.presence = Presence(bus)
        self.online = OnlineUsers(bus)
        self.recent_logins = RecentLogins(bus)
        self._feeds: set[UserFeed] = set()
        self.lobby_sockets: set[Outbox] = set()
        self._lobby_logins: dict[ExitStack, tuple[str, Outbox | None]] = {}
        self._logins_to_check: set[str] = set()
        self._just_revoked: set[str] = set()
        """Logins that have just ended. A socket that is opening may still get the lobby's earlier, good answer."""
        self._followers: dict[str, set[Follower]] = {}

    async def start(self) -> None:
        await self.presence.start()
        await notices.REVOKED.listen(self.bus, lambda revoked: self._log_out(revoked["login"]))
        await on_any_change(self.bus, self._table_changed)
        await notices.REMATCH.listen(self.bus, self._rematch_offered)
        await notices.WITHDRAWN.listen(self.bus, self._withdrawn)
        await notices.ONLINE_CHANGED.listen(self.bus, self._online_changed)
        await notices.ROLL_CALL.listen(self.bus, self._engine_changed)
        self.bus.every(0.5, self.online.report)
        self.bus.on_reconnect.append(self._reconnected)
        self.bus.every(1, self._check_quiet_sockets)
        self.bus.every(1, self._check_logins)
        Gauge("facedown_sockets", "Open game sockets").set_function(lambda: sum(map(len, self._followers.values())))

    @contextmanager
    def following(self, outbox: Outbox, game_id: str, caller: Caller | None) -> Iterator[Follower]:
        self._require_not_revoked(caller)
        follower = Follower(self.bus, self.fanout, outbox, game_id, caller)
        self._followers.setdefault(game_id, set()).add(follower)
        if follower.user_id:
            self.presence.opened(game_id, follower.user_id)
        try:
            yield follower
        finally:
            follower.stop()
            self._followers[game_id].remove(follower)
            if not self._followers[game_id]:
                del self._followers[game_id]
            if follower.user_id:
                self.presence.closed(game_id, follower.user_id)

    @contextmanager
    def feeding(self, feed: UserFeed) -> Iterator[None]:
        self._require_not_revoked(feed.caller)
        self._feeds.add(feed)
        try:
            yield
        finally:
            self._feeds.remove(feed)

    @contextmanager
    def online_until_logout(self, caller: Caller, closing: Outbox | None) -> Iterator[None]:
        """For a socket of the lobby. On an open site it outlasts its login; otherwise give its outbox as `closing`."""
        self._require_not_revoked(caller)
        with ExitStack() as counted:
            counted.enter_context(self.online.counting(caller.user["id"]))
            self._lobby_logins[counted] = caller.login, closing
            counted.callback(self._lobby_logins.pop, counted)
            yield

    def _require_not_revoked(self, caller: Caller | None) -> None:
        if caller and caller.login in self._just_revoked:
            raise _logged_out()

    def _all_followers(self) -> Iterator[Follower]:
        return (follower for followers in self._followers.values() for follower in followers)

    def _log_out(self, login: str) -> None:
        self._just_revoked.add(login)
        asyncio.get_running_loop().call_later(2 * TIMEOUT, self._just_revoked.discard, login)
        sockets: list[Follower | UserFeed] = [*self._all_followers(), *self._feeds]
        for socket in sockets:
            if socket.caller and socket.caller.login == login:
                socket.outbox.close_with_error(_logged_out())
        for counted, (its_login, closing) in list(self._lobby_logins.items()):
            if its_login == login:
                counted.close()
                if closing:
                    closing.close_with_error(_logged_out())

    def _reconnected(self) -> None:
        """Notices sent while NATS was away are lost. So logins are checked again, and other sockets must reconnect."""
        self._logins_to_check.update(follower.caller.login for follower in self._all_followers() if follower.caller)
        for outbox in (*self.lobby_sockets, *(feed.outbox for feed in self._feeds)):
            outbox.close(CloseCode.TRY_AGAIN_LATER)

    async def _check_logins(self) -> None:
        for login in list(self._logins_to_check):
            try:
                await lobby_calls.IDENTIFY.call(self.bus, {"login": login})
            except Refused as refusal:
                if refusal.code not in ("UNAUTHENTICATED", "FORBIDDEN"):
                    raise
                self._log_out(login)
            self._logins_to_check.discard(login)

    def _table_changed(self, change: LobbyMessage) -> None:
        """Syncs the sockets whose table or seat has been removed, since neither makes an update on their subject."""
        if change["type"] == "game_removed" or change["game"]["result"]:
            self.limits.table_closed(change["game"]["id"])
        seats = [f"seat.{seat['seat']}" for seat in change["game"]["seats"]]
        for follower in self._followers.get(change["game"]["id"], ()):
            if change["type"] == "game_removed" or follower.viewer not in (*seats, "public", "observer", None):
                follower.sync()

    def _online_changed(self, _: Empty) -> None:
        for feed in self._feeds:
            feed.send({"type": "online"})

    def _engine_changed(self, roll_call: notices.RollCall) -> None:
        """An engine that has died may have stored a record and told nobody."""
        if roll_call["gained"]:
            for feed in self._feeds:
                feed.ask_to_refetch()

    def _withdrawn(self, withdrawn: engine_calls.GameRequest) -> None:
        for follower in self._followers.get(withdrawn["game"], ()):
            follower.send_new_snapshot()

    def _rematch_offered(self, offer: notices.RematchOffer) -> None:
        for follower in self._followers.get(offer["game"], ()):
            follower.outbox.send(offer["rematch"])

    async def _check_quiet_sockets(self) -> None:
        """A heartbeat tells a client that it is up to date. An update can be lost, so the engine is asked first."""
        quiet_since = time.monotonic() - QUIET_SECONDS
        by_partition = defaultdict(list)
        for follower in self._all_followers():
            if follower.outbox.last_sent_at <= quiet_since:
                if follower.finished:
                    follower.send_heartbeat()
                else:
                    by_partition[game_ids.partition(follower.game_id)].append(follower)
        await asyncio.gather(*map(self._check_versions, by_partition.values()), return_exceptions=True)

    async def _check_versions(self, followers: list[Follower]) -> None:
        games = list({follower.game_id for follower in followers})
        versions = await engine_calls.VERSIONS.call(self.bus, games)
        for follower in followers:
            by_viewer = versions.get(follower.game_id)
            if by_viewer is not None and by_viewer.get(follower.viewer or "", 0) == follower.version:
                follower.send_heartbeat()
            elif follower in self._followers.get(follower.game_id, ()):
                follower.sync()


def _logged_out() -> Refused:
    return Refused("You have logged out.", "UNAUTHENTICATED")
