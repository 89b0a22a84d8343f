"""Searching users by name. Each lobby keeps all names in memory, and reads what has changed before each search."""

import asyncio
import heapq
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from msgspec.json import decode

from facedown.protocol.club import DELETED_NAME
from facedown.protocol.people import USERS_PER_PAGE, People, Person
from facedown.protocol.views import User
from facedown_server.bus.connection import Bus
from facedown_server.contracts.lobby_calls import SearchRequest
from facedown_server.lobby.people.names import folded
from facedown_server.lobby.people.online import Online
from facedown_server.stores.damage import UNREADABLE
from facedown_server.stores.streams import get_message

_PREFIX = "$KV.users."


class Listed(NamedTuple):
    name: str
    folded: str
    """The name as it is searched."""
    is_banned: bool


Namer = Callable[[str], User]
"""Gives the user with an id, under their present name. What is stored for long holds only ids."""


class Directory:
    def __init__(self, bus: Bus, online: Online) -> None:
        self.revision = 0
        """That of the newest account that has been read."""
        self._bus = bus
        self._online = online
        self._users: dict[str, Listed] = {}
        self._reading = asyncio.Lock()
        self._is_stale = False
        # After a power cut, NATS may give the revisions that it has lost to other writes.
        bus.on_reconnect.append(self._mark_stale)

    async def search(self, request: SearchRequest, *, with_banned: bool = False) -> People:
        users = await self.users()
        wanted, online, skip = folded(request["text"]), self._online.users(), request["skip"]
        ids = online & users.keys() if request["online"] else users
        found = (
            (name != wanted, not name.startswith(wanted), user_id not in online, name, user_id)
            for user_id in ids
            if wanted in (name := users[user_id].folded) and (with_banned or not users[user_id].is_banned)
        )
        best = [place[-1] for place in heapq.nsmallest(skip + USERS_PER_PAGE + 1, found)][skip:]
        page = [Person(id=each, name=users[each].name, online=each in online) for each in best[:USERS_PER_PAGE]]
        return {"users": page, "next": str(skip + USERS_PER_PAGE) if len(best) > USERS_PER_PAGE else None}

    async def namer(self) -> Namer:
        users = await self.users()
        return lambda user_id: {"id": user_id, "name": users[user_id].name if user_id in users else DELETED_NAME}

    async def users(self) -> Mapping[str, Listed]:
        """Reads one account at a time. A bucket that allowed batches could answer a login from an old replica."""
        async with self._reading:
            if self._is_stale:
                self._users, self.revision, self._is_stale = {}, 0, False
            while stored := await get_message(
                self._bus, "KV_users", {"seq": self.revision + 1, "next_by_subj": _PREFIX + "*"}
            ):
                self.revision, user_id = stored.sequence, stored.subject.removeprefix(_PREFIX)
                self._users.pop(user_id, None)
                with suppress(*UNREADABLE):
                    account = decode(stored.data)
                    name = account["user"]["name"]
                    self._users[user_id] = Listed(name, folded(name), account.get("banned", False))
        return self._users

    def _mark_stale(self) -> None:
        self._is_stale = True
