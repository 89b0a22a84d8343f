"""What admins see of the members, and do to them."""

import asyncio
import re
import time
from typing import Literal, cast

from facedown.protocol import club
from facedown.protocol.bot_names import is_bot_name
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown.protocol.requests import USER_ID
from facedown.protocol.views import User
from facedown_server.contracts import club_calls
from facedown_server.lobby.accounts.links import Links
from facedown_server.lobby.accounts.store import Account, Accounts
from facedown_server.lobby.admin_log import AdminLog
from facedown_server.lobby.club.cleanups import Cleanups
from facedown_server.lobby.club.door import Door
from facedown_server.lobby.people.directory import Directory
from facedown_server.lobby.people.names import folded
from facedown_server.lobby.people.online import Online

Flag = Literal["admin", "muted", "banned"]
_ACTS: dict[Flag, tuple[club.ActType, club.ActType]] = {
    "admin": ("unmake_admin", "make_admin"),
    "muted": ("unmute", "mute"),
    "banned": ("unban", "ban"),
}
"""For each flag of an account, the acts that clear and set it."""


class Members:
    def __init__(
        self,
        accounts: Accounts,
        directory: Directory,
        online: Online,
        door: Door,
        links: Links,
        cleanups: Cleanups,
        admin_log: AdminLog,
        site_url: str,
    ) -> None:
        self._accounts = accounts
        self._directory = directory
        self._online = online
        self._door = door
        self._links = links
        self._cleanups = cleanups
        self._admin_log = admin_log
        self._site_url = site_url

    async def page(self, request: club_calls.MembersRequest) -> club.Members:
        found = await self._directory.search({**request, "online": False}, with_banned=True)
        accounts = await asyncio.gather(*(self._accounts.find(person["id"]) for person in found["users"]))
        return {"users": [self._shown(account) for account in accounts if account], "next": found["next"]}

    async def find(self, request: club_calls.FindRequest) -> User:
        """A name is matched exactly if it can be, and otherwise as in a search."""
        text, users = request["text"].strip(), await self._directory.users()
        if re.fullmatch(USER_ID, text):
            return (await self._accounts.require(text)).user
        ids = [user_id for user_id, listed in users.items() if listed.name == text]
        ids = ids or [user_id for user_id, listed in users.items() if listed.folded == folded(text)]
        if not ids:
            raise Refused(f"No user is called “{text}”. `facedown user list` shows them all.", "NOT_FOUND")
        if len(ids) > 1:
            raise Refused(f"{len(ids)} users are called “{text}”. Give an id: {', '.join(ids[:20])}.", "NOT_FOUND")
        return users[ids[0]].user(ids[0])

    async def change(self, request: club_calls.ChangeRequest) -> club.Member:
        admin, user_id = request["admin"], request["user"]
        account = await self._accounts.require(user_id)
        if account.admin and admin["by"] and (request.get("muted") or request.get("banned")):
            raise Refused("An admin can be muted or banned only from the command line.", "FORBIDDEN")
        if name := request.get("name"):
            await self._rename(admin, user_id, name)
        wanted: dict[Flag, bool | None] = {
            "admin": request.get("is_admin"),
            "muted": request.get("muted"),
            "banned": request.get("banned"),
        }
        for flag, is_set in wanted.items():
            if is_set is not None and is_set != getattr(account, flag):
                await self._admin_log.add(admin, _ACTS[flag][is_set], user=user_id)
                await self._set(user_id, flag, is_set)
        self._accounts.tell_of_change(user_id)
        return self._shown(await self._accounts.require(user_id))

    async def make_link(self, request: club_calls.LinkRequest) -> club.LoginLink:
        admin, account = request["admin"], await self._accounts.require(request["user"])
        if account.admin and admin["by"] not in (None, request["user"]):
            raise Refused("A link for another admin can be made only from the command line.", "FORBIDDEN")
        if account.banned:
            raise Refused(f"{account.user['name']} is banned, and could not log in. Lift the ban first.", "FORBIDDEN")
        act: club.ActType = "make_link_ending_devices" if request["end_devices"] else "make_link"
        await self._admin_log.add(admin, act, user=request["user"])
        link = await self._links.make_for(request)
        return {**link, "url": f"{self._site_url}/lobby#link={link['secret']}"}

    async def _rename(self, admin: club_calls.Admin, user_id: str, name: str) -> None:
        """Giving the name that the user has already is no repeat: it puts that name in their old games too."""
        if is_bot_name(name):
            # The bots in those games would have been called otherwise, and the games would not verify.
            raise Refused(f"“{name}” is the name of a bot. Choose another.", "NAME_TAKEN")
        await self._door.require_free(user_id, name)
        await self._admin_log.add(admin, "rename", user=user_id)
        async with self._cleanups.after(user_id):
            await self._door.rename(user_id, name)
            await self._cleanups.replace_name(user_id, {"name": name, "until": moment(time.time())})

    async def _set(self, user_id: str, flag: Flag, is_set: bool) -> None:
        def change(account: Account) -> None:
            setattr(account, flag, is_set)

        if flag == "banned" and is_set:
            async with self._cleanups.after(user_id):
                await self._accounts.edit(user_id, change)
        else:
            await self._accounts.edit(user_id, change)

    def _shown(self, account: Account) -> club.Member:
        member = {
            **account.person(online=account.user["id"] in self._online.users()),
            "created_at": account.created_at,
            "admin": account.admin,
            "muted": account.muted,
            "banned": account.banned,
            "devices": len(account.devices),
        }
        return cast(club.Member, member)
