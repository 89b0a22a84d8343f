"""Becoming a user, and taking a name. On a members-only site that needs an invitation, and a unique name."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable

from facedown.protocol.bot_names import BOT_NAMES
from facedown.protocol.club import DELETED_NAME
from facedown.protocol.errors import Refused
from facedown.protocol.messages import Session
from facedown.protocol.views import User
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import lobby_calls
from facedown_server.lobby.accounts.store import Account, Accounts, Device, new_token
from facedown_server.lobby.club.site_invites import SiteInvites
from facedown_server.lobby.people.directory import Directory
from facedown_server.lobby.people.look_alikes import shapes_of
from facedown_server.lobby.tournaments.state import HOST_NAME

_ATTEMPTS = 100
_RESERVED_NAMES = (*BOT_NAMES, DELETED_NAME, HOST_NAME)


class Door:
    def __init__(self, accounts: Accounts, directory: Directory, invites: SiteInvites, *, members_only: bool) -> None:
        self._accounts = accounts
        self._directory = directory
        self._invites = invites
        self._members_only = members_only
        self._naming = asyncio.Lock()

    async def log_in(self, request: lobby_calls.NewUser) -> Session:
        user: User = {"id": f"u{secrets.token_hex(8)}", "name": request["name"]}
        if request.get("bot"):
            user["bot"] = True
        token, login = new_token()
        account = Account(user=user, devices=[Device(label=request["label"], logins=[login])])

        async def new_account() -> Account:
            return account

        if self._members_only:
            # The invitation comes first, or a stranger could find out which names are taken.
            async with self._invites.using(request.get("invite"), user["id"]):
                await self._store_if_name_is_free(new_account)
            await self._accounts.index(account)
        else:
            await self._accounts.create(account)
        return {"user": user, "token": token}

    async def rename_self(self, request: lobby_calls.RenameRequest) -> User:
        account = await self._accounts.of_login(request["login"])
        if account.muted:
            raise Refused("An admin has muted you, so you cannot change your name.", "FORBIDDEN")
        await self.rename(account.user["id"], request["name"])
        return {**account.user, "name": request["name"]}

    async def rename(self, user_id: str, name: str) -> None:
        def change(account: Account) -> None:
            account.user["name"] = name

        async def renamed_account() -> Account:
            change(account := await self._accounts.require(user_id))
            return account

        if self._members_only:
            await self._store_if_name_is_free(renamed_account)
        else:
            await self._accounts.edit(user_id, change)

    async def require_free(self, user_id: str, name: str) -> None:
        users = await self._directory.users()
        # Namesakes from before the site was members-only may keep their name.
        if not self._members_only or (user_id in users and users[user_id].name == name):
            return
        shapes = shapes_of(name)
        for other in (*_RESERVED_NAMES, *(listed.name for each, listed in users.items() if each != user_id)):
            if not shapes.isdisjoint(shapes_of(other)):
                cause = "is taken" if other == name else f"looks too much like “{other}”, which is taken"
                raise Refused(f"The name “{name}” {cause}. Choose another.", "NAME_TAKEN")

    async def _store_if_name_is_free(self, make_account: Callable[[], Awaitable[Account]]) -> None:
        """The write fails if any account has changed since the check, so two lobbies cannot give out one name."""
        async with self._naming:
            for _ in range(_ATTEMPTS):
                await self._directory.users()
                revision, account = self._directory.mirror.revision, await make_account()
                await self.require_free(account.user["id"], account.user["name"])
                if await self._accounts.store_if_newest(account, revision):
                    return
        raise unavailable()
