"""Sends one `/me/ws` socket its user's notices."""

from msgspec.json import decode, encode
from nats.aio.msg import Msg

from facedown.protocol.notices import BASIC_NOTICES, UserMessage
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.sockets.outbox import Outbox


class UserFeed:
    def __init__(self, outbox: Outbox, caller: Caller, wants_all: bool) -> None:
        self.outbox = outbox
        self.caller = caller
        self._wants_all = wants_all

    def receive(self, notice: Msg) -> None:
        self.send(decode(notice.data))

    def send(self, message: UserMessage) -> None:
        if self._wants_all or message["type"] in BASIC_NOTICES:
            self.outbox.send_json(encode(message))

    def ask_to_refetch(self) -> None:
        self.send({"type": "changed", "game_id": None})
