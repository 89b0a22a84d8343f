"""A member's own account: looking at it, exporting it, and deleting it."""

import time
from typing import Any

from facedown.protocol.club import DELETED_NAME, Me
from facedown.protocol.moments import moment
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, lobby_calls, log_calls
from facedown_server.lobby.accounts.store import Account, Accounts
from facedown_server.lobby.admin_log import AdminLog
from facedown_server.lobby.admin_sight import AdminSight
from facedown_server.lobby.club.cleanups import Cleanups
from facedown_server.lobby.club.moderation import Moderation
from facedown_server.lobby.people.directory import Directory
from facedown_server.lobby.talk import Talk
from facedown_server.lobby.tournaments.requests import Tournaments
from facedown_server.stores.renames import FOR_EVER


class OwnData:
    def __init__(
        self,
        bus: Bus,
        accounts: Accounts,
        directory: Directory,
        talk: Talk,
        moderation: Moderation,
        tournaments: Tournaments,
        cleanups: Cleanups,
        admin_log: AdminLog,
    ) -> None:
        self._bus = bus
        self._accounts = accounts
        self._directory = directory
        self._talk = talk
        self._moderation = moderation
        self._tournaments = tournaments
        self._cleanups = cleanups
        self._admin_log = admin_log

    async def me(self, request: lobby_calls.Login) -> Me:
        return await self._shown(await self._accounts.of_login(request["login"]))

    async def export(self, request: club_calls.UserRequest) -> dict[str, Any]:
        """The secrets of logins and pushes are left out, as is who has blocked the user."""
        user_id, account = request["user"], await self._accounts.require(request["user"])
        talk = await self._talk.all_of(user_id)
        if admin := request.get("admin"):
            await self._admin_log.add(admin, "export", user=user_id)
            sight = AdminSight(self._bus, admin)
            talk = [(game, message) for game, message in talk if await sight.readers(game, message["channel"])]
        tallies = await log_calls.TALLIES.call(self._bus, {"user": user_id, "caller": user_id})
        return {
            "exported_at": moment(time.time()),
            **await self._shown(account),
            "created_at": account.created_at,
            "banned": account.banned,
            **({"plays": account.plays} if "bot" in account.user else {}),
            "devices": [
                device.model_dump(exclude={"logins": True, "link": True, "push": {"auth"}})
                for device in account.devices
            ],
            "blocked": list(map(await self._directory.namer(), account.blocked)),
            "tally": tallies["tally"],
            "ratings": tallies["ratings"],
            "talk": [{"game_id": game_id, **message} for game_id, message in talk],
            "reports": await self._moderation.reported_by(user_id),
            "admin_acts": await self._admin_log.about(user_id),
            "tournaments": await self._tournaments.all_of(user_id),
        }

    async def delete(self, request: club_calls.UserRequest) -> None:
        user_id = (await self._accounts.require(request["user"])).user["id"]
        if admin := request.get("admin"):
            await self._admin_log.add(admin, "delete", user=user_id)
        async with self._cleanups.after(user_id):
            await self._cleanups.replace_name(user_id, {"name": DELETED_NAME, "until": FOR_EVER})
            await self._accounts.remove(user_id)

    async def _shown(self, account: Account) -> Me:
        # Every page asks for this, and the directory may still be reading all accounts.
        namer = await self._directory.namer() if account.admin_logins else None
        return {
            "user": account.user,
            "admin": account.admin,
            "muted": account.muted,
            "has_recovery_code": account.recovery is not None,
            "admin_logins": [
                {"at": each.at, "by": namer(each.by) if namer and each.by else None} for each in account.admin_logins
            ],
        }
