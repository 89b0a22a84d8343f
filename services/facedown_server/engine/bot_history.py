"""What one seat has been told, for its bot. It is read from the log, so games without bots keep none."""

from collections import deque

from pydantic_core import from_json, to_json

from facedown.kit.core.layout import Layout
from facedown.kit.core.masker import mask_events
from facedown.kit.rules.bot_turn import REMEMBERED_EVENTS
from facedown_server.stores.journal import Journal

MOST_BYTES = 400_000
"""Quoted inside a request, it may double, and NATS takes 1 MB."""


class Recollection:
    def __init__(self, journal: Journal, game_id: str, layout: Layout, viewer: str) -> None:
        self._journal = journal
        self._game_id = game_id
        self._layout = layout
        self._viewer = viewer
        self._events: deque[bytes] = deque()
        self._bytes = 0
        self._sequence = 0

    async def until(self, sequence: int) -> str:
        """The newest events up to that place in the log, as a JSON array. Each is encoded only once."""
        if sequence > self._sequence:
            for stored in await self._journal.read(self._game_id, self._sequence, sequence):
                for event in mask_events(from_json(stored.data)["events"], self._layout, self._viewer):
                    self._add(to_json(event))
            self._sequence = sequence
        return f"[{b','.join(self._events).decode()}]"

    def _add(self, event: bytes) -> None:
        self._events.append(event)
        self._bytes += len(event)
        while len(self._events) > REMEMBERED_EVENTS or self._bytes > MOST_BYTES:
            self._bytes -= len(self._events.popleft())
