"""How much one user, or one address, may ask of this edge. docs/protocol.md lists the figures."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_network

import prometheus_client

from facedown.protocol.errors import Refused

LIMITED = prometheus_client.Counter("facedown_rate_limited", "Requests refused by a limit", ["limit"])

_MOST_KEYS = 100_000
_TABLE_SECONDS = 6 * 3600


def _refusal(what: str, advice: str, seconds: float) -> Refused:
    LIMITED.labels(what).inc()
    return Refused(f"Too many {what}. {advice}", "RATE_LIMITED", retry_after=math.ceil(seconds))


class Rate:
    """Allows `burst` at once, and `per_second` after that."""

    def __init__(self, what: str, per_second: float, burst: int) -> None:
        self._what = what
        self._interval = 1 / per_second
        self._slack = (burst - 1) / per_second
        self._paid_off_at: OrderedDict[str, float] = OrderedDict()

    def take(self, key: str, now: float, weight: int = 1) -> None:
        debts = self._paid_off_at
        paid_off_at = max(now, debts.get(key, now))
        if (wait := paid_off_at - self._slack - now) > 1e-9:
            raise _refusal(self._what, f"Try again in {math.ceil(wait)} s.", wait)
        debts[key] = paid_off_at + weight * self._interval
        debts.move_to_end(key)
        while len(debts) > _MOST_KEYS or next(iter(debts.values())) < now:
            debts.popitem(last=False)


class Quota:
    """How many things each key may hold at once."""

    def __init__(self, what: str, most: int) -> None:
        self._what = what
        self._most = most
        self._held: Counter[str] = Counter()

    def check(self, key: str) -> None:
        if self._held[key] >= self._most:
            raise _refusal(self._what, "Close one first.", 30)

    def add(self, key: str) -> None:
        self._held[key] += 1

    def remove(self, key: str) -> None:
        self._held[key] -= 1
        if not self._held[key]:
            del self._held[key]


class Limits:
    def __init__(self, enforced: bool) -> None:
        self._enforced = enforced
        # The bursts leave room for a school class of 60. From the lobby to a table, a first visit weighs about 60
        # requests and two logins, one of them for its key.
        self._requests = Rate("requests from this address", 200, 5000)
        self._logins = Rate("new logins from this address", 1, 200)
        self._openings = Rate("new tables from this address", 2, 100)
        self._commands = Rate("moves", 50, 300)
        self._sockets = (Quota("connections from this address", 300), Quota("connections for one login", 50))
        self._tables = (Quota("open tables from this address", 300), Quota("open tables for one login", 50))
        self._open: dict[str, tuple[float, str, str]] = {}

    def request(self, address: str, weight: int = 1) -> None:
        """An HTTP request, or a frame. An oversized frame weighs as much as the full ones that it could hold."""
        self._take(self._requests, address, weight)

    def login(self, address: str) -> None:
        self._take(self._logins, address)

    def command(self, user_id: str) -> None:
        self._take(self._commands, user_id)

    def opening(self, address: str, user_id: str) -> None:
        self._take(self._openings, address)
        # The news that a table has closed can be missed.
        while self._open and self._open[oldest := next(iter(self._open))][0] < time.monotonic() - _TABLE_SECONDS:
            self.closed(oldest)
        for quota, key in zip(self._tables, (address, user_id), strict=True):
            quota.check(key)

    def opened(self, game_id: str, address: str, user_id: str) -> None:
        if self._enforced and game_id not in self._open:
            self._open[game_id] = (time.monotonic(), address, user_id)
            for quota, key in zip(self._tables, (address, user_id), strict=True):
                quota.add(key)

    def closed(self, game_id: str) -> None:
        if game_id in self._open:
            for quota, key in zip(self._tables, self._open.pop(game_id)[1:], strict=True):
                quota.remove(key)

    @contextmanager
    def socket(self, address: str, user_id: str | None) -> Iterator[None]:
        keys = (address, user_id) if self._enforced else (None, None)
        held = [(quota, key) for quota, key in zip(self._sockets, keys, strict=True) if key]
        for quota, key in held:
            quota.check(key)
        for quota, key in held:
            quota.add(key)
        try:
            yield
        finally:
            for quota, key in held:
                quota.remove(key)

    def _take(self, rate: Rate, key: str, weight: int = 1) -> None:
        if self._enforced:
            rate.take(key, time.monotonic(), weight)


def address_of(client: tuple[str, int] | None) -> str:
    """An IPv6 household has a whole /64 to choose from, so that counts as one."""
    host = client[0] if client else "unknown"
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
