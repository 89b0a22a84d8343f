"""Who has a socket open on any edge."""

import asyncio
import time

from facedown_server.bus.connection import Bus
from facedown_server.contracts import notices

_FORGET_EDGE_SECONDS = 3 * notices.ONLINE_REPORT_SECONDS
_READERS_A_SECOND = 100
"""Each user who is online may fetch the list when it changes, so a larger crowd is told less often."""


class Online:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._reports: dict[str, tuple[float, frozenset[str]]] = {}
        """By edge, when it last reported and its users."""
        self._announced: frozenset[str] = frozenset()

    async def start(self) -> None:
        await notices.ONLINE.listen(self._bus, self._on_report)
        self._bus.every(0.25, self._announce_change)

    def users(self) -> frozenset[str]:
        oldest = time.monotonic() - _FORGET_EDGE_SECONDS
        self._reports = {edge: report for edge, report in self._reports.items() if report[0] > oldest}
        return frozenset().union(*(users for _, users in self._reports.values()))

    def _on_report(self, report: notices.OnlineReport) -> None:
        self._reports[report["edge"]] = time.monotonic(), frozenset(report["users"])

    async def _announce_change(self) -> None:
        if (users := self.users()) != self._announced:
            self._announced = users
            notices.ONLINE_CHANGED.announce(self._bus, {})
            await asyncio.sleep(len(users) / _READERS_A_SECOND)
