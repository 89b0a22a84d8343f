"""Placing a line of talk among a game's moves. Talk is in no record, so only the times connect the two."""

from bisect import bisect_left
from collections.abc import Iterable

from facedown.kit.core.record import Record


class TalkTimeline:
    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.started_at = ""
        self._moved_at: list[str] = []
        self.extend(records)

    def extend(self, records: Iterable[Record]) -> None:
        for record in records:
            for event in record["events"]:
                if event["type"] == "status" and event["status"] == "playing":
                    self.started_at = self.started_at or record["command"]["at"]
                elif event["type"] == "acted" and "audience" not in event:
                    self._moved_at.append(record["command"]["at"])

    def moves_before(self, at: str) -> int:
        """Secret turns do not count."""
        return bisect_left(self._moved_at, at)
