"""The user's own socket, and making up for the notices that it has missed."""

from typing import Self

from websockets.asyncio.client import ClientConnection

from facedown.client import lists
from facedown.client.background import Background
from facedown.client.connection import Connection
from facedown.client.sockets import stay_connected
from facedown.protocol.messages import ErrorMessage
from facedown.protocol.notices import UserMessage
from facedown.protocol.views import reserved_seat


class Notices:
    """The server replays nothing, but it says when a notice may have been lost.

    The invitations and the turns that wait are then read from the list of games, and each is told as a notice.
    """

    def __init__(self, connection: Connection, catch_up: bool = True) -> None:
        self._connection = connection
        self._catch_up = catch_up
        self._background = Background()
        self._unread: dict[tuple[object, ...], UserMessage] = {}
        """Oldest first. A message that is here already is not added again, so a slow reader does not fill memory."""
        self._gaps = self._gaps_filled = 0

    async def __aenter__(self) -> Self:
        reading = stay_connected(self._connection, lambda: "/me/ws?all=true", self._receive, has_heartbeats=False)
        await self._background.start(reading, lambda: self._unread)
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._background.stop()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> UserMessage:
        await self._background.until(lambda: self._unread)
        # A gap counts as filled only afterwards, so a caller's timeout loses nothing.
        if (gaps := self._gaps) > self._gaps_filled:
            await self._fill_gap()
            self._gaps_filled = gaps
        return self._unread.pop(next(iter(self._unread)))

    def _receive(self, socket: ClientConnection, message: UserMessage | ErrorMessage) -> bool:
        if message["type"] != "error":
            if self._catch_up and message["type"] == "changed" and message["game_id"] is None:
                self._gaps += 1
            self._add(message)
        return True

    async def _fill_gap(self) -> None:
        user_id = await lists.own_id(self._connection)
        for game in await lists.invitations(self._connection, user_id):
            is_invited = "invited_by" in (reserved_seat(game["seats"], user_id) or {})
            self._add({"type": "invited" if is_invited else "rematch", "game_id": game["id"]})
        for game in await lists.turns(self._connection, user_id):
            self._add({"type": "your_turn", "game_id": game["id"]})

    def _add(self, message: UserMessage) -> None:
        self._unread.setdefault((message["type"], message.get("game_id")), message)
        self._background.note_change()
