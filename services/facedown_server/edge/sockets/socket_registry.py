"""All game sockets on this edge, and what is done for them together."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Gauge

from facedown.protocol.errors import Refused
from facedown.protocol.messages import LobbyMessage
from facedown_server.bus.connection import Bus
from facedown_server.bus.exchanges import TIMEOUT
from facedown_server.contracts import engine_calls, game_ids, lobby_calls, notices
from facedown_server.contracts.game_list import on_any_change
from facedown_server.edge.checks.limits import Limits
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.sockets.fanout import Fanout
from facedown_server.edge.sockets.follower import Follower
from facedown_server.edge.sockets.outbox import TRY_AGAIN, Outbox
from facedown_server.edge.sockets.presence import Presence

QUIET_SECONDS = 5.0


class Switchboard:
    def __init__(self, bus: Bus, limits: Limits) -> None:
        self.limits = limits
        self.fanout = Fanout(bus)
        self.presence = Presence(bus)
        self.lobby_sockets: set[Outbox] = set()
        self._bus = bus
        self._to_identify: set[str] = set()
        self._just_revoked: set[str] = set()
        """The answer that such a login is valid may still be on its way to a socket that is opening."""
        self._followers: dict[str, set[Follower]] = {}

    async def start(self) -> None:
        await self.presence.start()
        await notices.REVOKED.listen(self._bus, lambda revoked: self._log_out(revoked["login"]))
        await on_any_change(self._bus, self._table_changed)
        await notices.REMATCH.listen(self._bus, self._rematch_offered)
        await notices.WITHDRAWN.listen(self._bus, self._withdrawn)
        self._bus.on_reconnect.append(self._reconnected)
        self._bus.every(0.5, self._check_quiet_sockets)
        self._bus.every(1, self._identify_again)
        Gauge("facedown_sockets", "Open game sockets").set_function(lambda: sum(map(len, self._followers.values())))

    @contextmanager
    def following(self, outbox: Outbox, game_id: str, caller: Caller | None) -> Iterator[Follower]:
        if caller and caller.login in self._just_revoked:
            raise _logged_out()
        follower = Follower(self._bus, self.fanout, outbox, game_id, caller)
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

    def _all(self) -> Iterator[Follower]:
        return (follower for followers in self._followers.values() for follower in followers)

    def _log_out(self, login: str) -> None:
        self._just_revoked.add(login)
        asyncio.get_running_loop().call_later(2 * TIMEOUT, self._just_revoked.discard, login)
        for follower in self._all():
            if follower.caller and follower.caller.login == login:
                follower.outbox.turn_away(_logged_out())

    def _reconnected(self) -> None:
        """What was announced while NATS was away is lost."""
        self._to_identify.update(follower.caller.login for follower in self._all() if follower.caller)
        for outbox in self.lobby_sockets:
            outbox.close(TRY_AGAIN)

    async def _identify_again(self) -> None:
        for login in list(self._to_identify):
            try:
                await lobby_calls.IDENTIFY.call(self._bus, {"login": login})
            except Refused as refusal:
                if refusal.code != "UNAUTHENTICATED":
                    raise
                self._log_out(login)
            self._to_identify.discard(login)

    def _table_changed(self, change: LobbyMessage) -> None:
        """Two changes make no update on a socket's own subject: the table is removed, or its seat is."""
        if change["type"] == "game_removed" or change["game"]["result"]:
            self.limits.closed(change["game"]["id"])
        seats = [f"seat.{seat['seat']}" for seat in change["game"]["seats"]]
        for follower in self._followers.get(change["game"]["id"], ()):
            if change["type"] == "game_removed" or follower.viewer not in (*seats, "public", "observer", None):
                follower.sync()

    def _withdrawn(self, withdrawn: engine_calls.GameRequest) -> None:
        for follower in self._followers.get(withdrawn["game"], ()):
            follower.start_afresh()

    def _rematch_offered(self, offer: notices.RematchOffer) -> None:
        for follower in self._followers.get(offer["game"], ()):
            follower.outbox.send(offer["rematch"])

    async def _check_quiet_sockets(self) -> None:
        """A heartbeat vouches for its version, so it is checked with the engine: the last update may have been lost."""
        quiet_since = time.monotonic() - QUIET_SECONDS
        by_partition = defaultdict(list)
        for follower in self._all():
            if follower.outbox.sent_at <= quiet_since:
                if follower.finished:
                    follower.heartbeat()
                else:
                    by_partition[game_ids.partition(follower.game_id)].append(follower)
        await asyncio.gather(*map(self._check, by_partition.values()), return_exceptions=True)

    async def _check(self, followers: list[Follower]) -> None:
        games = list({follower.game_id for follower in followers})
        versions = await engine_calls.VERSIONS.call(self._bus, games)
        for follower in followers:
            if (
                follower.game_id in versions
                and versions[follower.game_id].get(follower.viewer or "", 0) == follower.version
            ):
                follower.heartbeat()
            elif follower in self._followers.get(follower.game_id, ()):
                follower.sync()


def _logged_out() -> Refused:
    return Refused("You have logged out.", "UNAUTHENTICATED")
