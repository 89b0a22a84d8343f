"""The messages that a socket is sent."""

import time
from typing import Any

from msgspec.json import encode

from facedown.protocol.errors import Refused
from facedown_server.edge.sockets.websocket import Line

TRY_AGAIN = 1013


class Outbox:
    def __init__(self, line: Line) -> None:
        self.sent_at = time.monotonic()
        self._line = line

    def send_json(self, text: bytes) -> None:
        self.sent_at = time.monotonic()
        self._line.write(text)

    def send(self, message: Any) -> None:
        self.send_json(encode(message))

    def refuse(self, refusal: Refused, action_id: str | None = None) -> None:
        self.send({"type": "error", "action_id": action_id, **refusal.problem()})

    def turn_away(self, refusal: Refused) -> None:
        """Says why, then closes with 4000 plus the HTTP status, or with "try again later"."""
        self.refuse(refusal)
        self.close(TRY_AGAIN if refusal.code == "UNAVAILABLE" else 4000 + refusal.status)

    def close(self, code: int) -> None:
        self._line.close(code)
