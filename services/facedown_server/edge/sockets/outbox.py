"""Sending the protocol's messages to one socket."""

import time

from msgspec.json import encode
from websockets.frames import CloseCode

from facedown.protocol.errors import Refused
from facedown.protocol.messages import GameMessage
from facedown_server.edge.sockets.websocket import DetachedSocket


class Outbox:
    def __init__(self, socket: DetachedSocket) -> None:
        self.last_sent_at = time.monotonic()
        self._socket = socket

    def send(self, message: GameMessage) -> None:
        self.send_json(encode(message))

    def send_json(self, message: bytes) -> None:
        self.last_sent_at = time.monotonic()
        self._socket.send_text(message)

    def send_aside(self, message: bytes) -> None:
        """Sends what is not about the game. That must not put off the heartbeat, whose check repairs a lost update."""
        self._socket.send_text(message)

    def send_error(self, refusal: Refused, action_id: str | None = None) -> None:
        self.send_json(encode({"type": "error", "action_id": action_id, **refusal.problem()}))

    def close_with_error(self, refusal: Refused) -> None:
        """Sends the error, and closes with 4000 plus its HTTP status. An outage closes with "try again later"."""
        self.send_error(refusal)
        self.close(CloseCode.TRY_AGAIN_LATER if refusal.code == "UNAVAILABLE" else 4000 + refusal.status)

    def close(self, code: int) -> None:
        self._socket.close(code)
