"""Searching users by name. Each lobby keeps all names in memory, and reads what has changed before each search."""

import asyncio
import heapq
from contextlib import suppress

from msgspec.json import decode

from facedown.protocol.people import USERS_PER_PAGE, People, Person
from facedown_server.bus.connection import Bus
from facedown_server.contracts.lobby_calls import SearchRequest
from facedown_server.lobby.people.names import folded
from facedown_server.lobby.people.online import Online
from facedown_server.stores.damage import UNREADABLE
from facedown_server.stores.streams import get_message

_PREFIX = "$KV.users."


class Directory:
    def __init__(self, bus: Bus, online: Online) -> None:
        self._bus = bus
        self._online = online
        self._names: dict[str, tuple[str, str]] = {}
        """By user id, the name as it is searched and as it is shown."""
        self._revision = 0
        self._reading = asyncio.Lock()
        self._is_stale = False
        # After a power cut, NATS may give the revisions that it has lost to other writes.
        bus.on_reconnect.append(self._mark_stale)

    async def search(self, request: SearchRequest) -> People:
        await self.refresh()
        wanted, online, skip = folded(request["text"]), self._online.users(), request["skip"]
        ids = online & self._names.keys() if request["online"] else self._names
        found = (
            (name != wanted, not name.startswith(wanted), user_id not in online, name, user_id)
            for user_id in ids
            if wanted in (name := self._names[user_id][0])
        )
        best = [place[-1] for place in heapq.nsmallest(skip + USERS_PER_PAGE + 1, found)][skip:]
        users = [Person(id=each, name=self._names[each][1], online=each in online) for each in best[:USERS_PER_PAGE]]
        return {"users": users, "next": str(skip + USERS_PER_PAGE) if len(best) > USERS_PER_PAGE else None}

    async def refresh(self) -> None:
        """Reads one account at a time. A bucket that allowed batches could answer a login from an old replica."""
        async with self._reading:
            if self._is_stale:
                self._names, self._revision, self._is_stale = {}, 0, False
            while stored := await get_message(
                self._bus, "KV_users", {"seq": self._revision + 1, "next_by_subj": _PREFIX + "*"}
            ):
                self._revision, user_id = stored.sequence, stored.subject.removeprefix(_PREFIX)
                self._names.pop(user_id, None)
                with suppress(*UNREADABLE):
                    name = decode(stored.data)["user"]["name"]
                    self._names[user_id] = folded(name), name

    def _mark_stale(self) -> None:
        self._is_stale = True
