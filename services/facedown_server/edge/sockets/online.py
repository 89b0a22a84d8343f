"""Tells the lobbies which users have a socket of any kind on this edge."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from facedown_server.bus.connection import Bus
from facedown_server.contracts import notices

_USERS_A_SECOND = 10_000
"""A report names every user, so with a crowd the reports are further apart."""


class OnlineUsers:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._sockets: Counter[str] = Counter()
        self._has_changed = False
        self._reported_at = 0.0

    @contextmanager
    def counting(self, user_id: str) -> Iterator[None]:
        self._sockets[user_id] += 1
        if self._sockets[user_id] == 1:
            self._has_changed = True
            self._report_if_due()
        try:
            yield
        finally:
            self._sockets[user_id] -= 1
            # This waits for the next report, so that going from one page to another does not show as leaving.
            if not self._sockets[user_id]:
                del self._sockets[user_id]
                self._has_changed = True

    async def report(self) -> None:
        self._report_if_due()

    def _report_if_due(self) -> None:
        since = time.monotonic() - self._reported_at
        is_due = self._has_changed or (self._sockets and since > notices.ONLINE_REPORT_SECONDS)
        if is_due and since > min(len(self._sockets) / _USERS_A_SECOND, notices.ONLINE_REPORT_SECONDS):
            self._has_changed, self._reported_at = False, time.monotonic()
            notices.ONLINE.announce(self._bus, {"edge": self._bus.id, "users": list(self._sockets)})
