"""How much one user, or one address, may ask of this edge. docs/protocol.md lists the figures."""

import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_network
from typing import NamedTuple

import prometheus_client

from facedown.protocol.errors import Refused

LIMITED = prometheus_client.Counter("facedown_rate_limited", "Requests refused by a limit", ["limit"])

_MAX_KEYS = 100_000
_FORGET_TABLE_SECONDS = 6 * 3600


def _refusal(what: str, advice: str, seconds: float, in_metrics: bool = True) -> Refused:
    if in_metrics:
        LIMITED.labels(what).inc()
    return Refused(f"Too many {what}. {advice}", "RATE_LIMITED", retry_after=math.ceil(seconds))


class Rate:
    """Allows each key `burst` uses at once, and `per_second` after that.

    Each use adds to the key's debt, which time pays off. All that is stored is the moment when the debt will be gone.
    """

    def __init__(self, what: str, per_second: float, burst: int, *, in_metrics: bool = True) -> None:
        self._what = what
        self._in_metrics = in_metrics
        self._interval = 1 / per_second
        self._slack = (burst - 1) / per_second
        self._paid_off_at: OrderedDict[str, float] = OrderedDict()

    def count(self, key: str, now: float, weight: int = 1) -> None:
        debts = self._paid_off_at
        paid_off_at = max(now, debts.get(key, now))
        if (wait := paid_off_at - self._slack - now) > 1e-9:
            raise _refusal(self._what, f"Try again in {math.ceil(wait)} s.", wait, self._in_metrics)
        debts[key] = paid_off_at + weight * self._interval
        debts.move_to_end(key)
        while len(debts) > _MAX_KEYS or next(iter(debts.values())) < now:
            debts.popitem(last=False)


class Quota:
    """Allows each key to have `maximum` things open at once."""

    def __init__(self, what: str, maximum: int) -> None:
        self._what = what
        self._maximum = maximum
        self._counts: Counter[str] = Counter()

    def check(self, key: str) -> None:
        if self._counts[key] >= self._maximum:
            raise _refusal(self._what, "Close one first.", 30)

    def add(self, key: str) -> None:
        self._counts[key] += 1

    def remove(self, key: str) -> None:
        self._counts[key] -= 1
        if not self._counts[key]:
            del self._counts[key]


class _OpenTable(NamedTuple):
    opened_at: float
    address: str
    user_id: str


class Limits:
    """Every `count_` method raises `RATE_LIMITED` if its limit is used up."""

    def __init__(self, enforced: bool) -> None:
        self._enforced = enforced
        # The bursts leave room for a school class of 60. From the lobby to a table, a first visit weighs about 60
        # requests and two logins, one of them for its key.
        self._requests = Rate("requests from this address", 200, 5000)
        self._logins = Rate("new logins from this address", 1, 200)
        self._new_tables = Rate("new tables from this address", 2, 100)
        self._commands = Rate("moves", 50, 300)
        # On a quiet server, a count of refused messages would tell of talk in a private channel.
        self._talk = Rate("messages", 1, 10, in_metrics=False)
        self._exports = Rate("exports", 1 / 60, 3)
        # A hint takes 0.2 s of a core, and a page of a review about a second.
        self._hints = Rate("hints", 1 / 3, 20)
        self._reviews = Rate("requests for reviews", 1 / 4, 100)
        self._address_sockets = Quota("connections from this address", 300)
        self._user_sockets = Quota("connections for one login", 50)
        self._address_tables = Quota("open tables from this address", 300)
        self._user_tables = Quota("open tables for one login", 50)
        self._open_tables: dict[str, _OpenTable] = {}

    def count_request(self, address: str, weight: int = 1) -> None:
        """Counts an HTTP request, or a socket's frame."""
        self._count(self._requests, address, weight)

    def count_login(self, address: str, weight: int = 1) -> None:
        self._count(self._logins, address, weight)

    def count_command(self, user_id: str, weight: int = 1) -> None:
        self._count(self._commands, user_id, weight)

    def count_talk(self, user_id: str, weight: int = 1) -> None:
        self._count(self._talk, user_id, weight)

    def count_export(self, user_id: str, weight: int = 1) -> None:
        self._count(self._exports, user_id, weight)

    def count_hint(self, user_id: str, weight: int = 1) -> None:
        self._count(self._hints, user_id, weight)

    def count_review(self, user_id_or_address: str, weight: int = 1) -> None:
        self._count(self._reviews, user_id_or_address, weight)

    def count_new_table(self, address: str, user_id: str, weight: int = 1) -> None:
        """Counts an attempt to open a table. If the attempt succeeds, call `table_opened`."""
        self._count(self._new_tables, address, weight)
        self._forget_old_tables()
        self._address_tables.check(address)
        self._user_tables.check(user_id)

    def table_opened(self, game_id: str, address: str, user_id: str) -> None:
        if self._enforced and game_id not in self._open_tables:
            self._open_tables[game_id] = _OpenTable(time.monotonic(), address, user_id)
            self._address_tables.add(address)
            self._user_tables.add(user_id)

    def table_closed(self, game_id: str) -> None:
        if table := self._open_tables.pop(game_id, None):
            self._address_tables.remove(table.address)
            self._user_tables.remove(table.user_id)

    @contextmanager
    def count_socket(self, address: str, user_id: str | None) -> Iterator[None]:
        """Counts a socket as open until the context is left."""
        both = (self._address_sockets, address), (self._user_sockets, user_id)
        quotas = [(quota, key) for quota, key in both if key and self._enforced]
        for quota, key in quotas:
            quota.check(key)
        for quota, key in quotas:
            quota.add(key)
        try:
            yield
        finally:
            for quota, key in quotas:
                quota.remove(key)

    def _count(self, rate: Rate, key: str, weight: int) -> None:
        if self._enforced:
            rate.count(key, time.monotonic(), weight)

    def _forget_old_tables(self) -> None:
        """The notice that a table has closed can be lost, and that table must not count for ever."""
        too_old = time.monotonic() - _FORGET_TABLE_SECONDS
        while self._open_tables and self._open_tables[oldest := next(iter(self._open_tables))].opened_at < too_old:
            self.table_closed(oldest)


def address_of(client: tuple[str, int] | None) -> str:
    """The address that a client's use is counted under. An IPv6 household has a whole /64, so that counts as one."""
    host = client[0] if client else "unknown"
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
