"""The events that one seat has been told, for its bot. They come from the log, so a game without bots keeps none."""

from collections import deque

from pydantic_core import to_json

from facedown.kit.core.layout import Layout
from facedown.kit.core.masker import mask_events
from facedown.kit.rules.bot_turn import REMEMBERED_EVENTS
from facedown_server.contracts.ai_calls import MAX_HISTORY_BYTES
from facedown_server.stores.log_reader import LogReader


class BotHistory:
    def __init__(self, reader: LogReader, layout: Layout, viewer: str) -> None:
        self._reader = reader
        self._layout = layout
        self._viewer = viewer
        self._events: deque[bytes] = deque()
        self._bytes = 0
        self._sequence = 0

    async def until(self, sequence: int) -> str:
        """The newest events up to that sequence number, as a JSON array. Each event is encoded only once."""
        if sequence > self._sequence:
            for record in await self._reader.records(self._sequence, sequence):
                for event in mask_events(record["events"], self._layout, self._viewer):
                    self._add(to_json(event))
            self._sequence = sequence
        return f"[{b','.join(self._events).decode()}]"

    def _add(self, event: bytes) -> None:
        self._events.append(event)
        self._bytes += len(event)
        while len(self._events) > REMEMBERED_EVENTS or self._bytes > MAX_HISTORY_BYTES:
            self._bytes -= len(self._events.popleft())
