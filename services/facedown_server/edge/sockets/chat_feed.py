"""Sends one socket the talk that its user may read."""

from functools import lru_cache

from msgspec.json import decode, encode
from nats.aio.msg import Msg

from facedown.protocol.chat import Readers, may_read
from facedown_server.contracts.notices import Said
from facedown_server.edge.sockets.outbox import Outbox


class ChatFeed:
    """It holds messages back until `start`, so that none comes before the socket's first snapshot."""

    def __init__(self, outbox: Outbox, user_id: str | None) -> None:
        self._outbox = outbox
        self._user_id = user_id
        self._held: list[Msg] | None = []

    def start(self) -> None:
        held, self._held = self._held, None
        for notice in held or ():
            self.receive(notice)

    def receive(self, notice: Msg) -> None:
        if self._held is not None:
            self._held.append(notice)
            return
        readers, frame = _read(notice.data)
        if may_read(readers, self._user_id):
            self._outbox.send_aside(frame)


@lru_cache(maxsize=1)
def _read(notice: bytes) -> tuple[Readers, bytes]:
    """All the sockets of a game are handed a notice in a row, so it is parsed only once."""
    said: Said = decode(notice)
    return said["readers"], encode({"type": "chat", **said["message"]})
