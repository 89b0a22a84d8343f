"""Searching users by name. Each lobby keeps all names in memory, and reads what has changed before each search."""

import heapq
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from msgspec.json import decode

from facedown.protocol.club import DELETED_NAME
from facedown.protocol.people import USERS_PER_PAGE, People
from facedown.protocol.views import User
from facedown_server.bus.connection import Bus
from facedown_server.contracts.lobby_calls import SearchRequest
from facedown_server.lobby.accounts.store import as_person
from facedown_server.lobby.people.names import folded
from facedown_server.lobby.people.online import Online
from facedown_server.stores.bucket_mirror import BucketMirror


class Listed(NamedTuple):
    name: str
    folded: str
    """The name as it is searched."""
    is_banned: bool
    is_bot: bool
    plays: tuple[str, ...]

    def user(self, user_id: str) -> User:
        return User(id=user_id, name=self.name, bot=True) if self.is_bot else User(id=user_id, name=self.name)


Namer = Callable[[str], User]
"""Gives the user with an id, under their present name. What is stored for long holds only ids."""


class Directory:
    def __init__(self, bus: Bus, online: Online) -> None:
        self.mirror = BucketMirror(bus, "users", "", _listed)
        self._online = online

    async def search(self, request: SearchRequest, *, with_banned: bool = False) -> People:
        users = await self.users()
        wanted, online, skip = folded(request["text"]), self._online.users(), request["skip"]
        ids: Iterable[str] = online & users.keys() if request["online"] else users
        if kind := request.get("plays"):
            ids = {user_id for user_id in ids if kind in users[user_id].plays}
        found = (
            (name != wanted, not name.startswith(wanted), user_id not in online, users[user_id].is_bot, name, user_id)
            for user_id in ids
            if wanted in (name := users[user_id].folded) and (with_banned or not users[user_id].is_banned)
        )
        best = [place[-1] for place in heapq.nsmallest(skip + USERS_PER_PAGE + 1, found)][skip:]
        page = [
            as_person(users[each].user(each), users[each].plays, online=each in online)
            for each in best[:USERS_PER_PAGE]
        ]
        return {"users": page, "next": str(skip + USERS_PER_PAGE) if len(best) > USERS_PER_PAGE else None}

    async def namer(self) -> Namer:
        users = await self.users()
        return lambda user_id: users[user_id].user(user_id) if user_id in users else User(id=user_id, name=DELETED_NAME)

    async def users(self) -> Mapping[str, Listed]:
        return await self.mirror.read()


def _listed(stored: bytes) -> Listed:
    account = decode(stored)
    name, is_bot = account["user"]["name"], "bot" in account["user"]
    return Listed(name, folded(name), account.get("banned", False), is_bot, tuple(account.get("plays", ())))
