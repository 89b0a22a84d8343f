"""The lobby's newest answers on whose login is whose, so that the two sockets of a page that comes back share one."""

import asyncio
from functools import partial

from facedown.protocol.views import User
from facedown_server.bus.connection import Bus
from facedown_server.bus.exchanges import TIMEOUT
from facedown_server.contracts import lobby_calls


class RecentLogins:
    """An answer is kept only for as long as the lobby might have taken to give it.

    A socket must expect so late an answer anyway, and is refused if its login has ended in the meantime.
    """

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._users: dict[str, User] = {}
        # The notice that a login has ended may have been lost.
        bus.on_reconnect.append(self._users.clear)

    async def identify(self, login: str) -> User:
        if user := self._users.get(login):
            return user
        loop = asyncio.get_running_loop()
        asked_at = loop.time()
        user = self._users[login] = await lobby_calls.IDENTIFY.call(self._bus, {"login": login})
        loop.call_at(asked_at + TIMEOUT, partial(self._users.pop, login, None))
        return user
