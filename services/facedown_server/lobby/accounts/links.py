"""Links that add a device. Each device has at most one, and so have the admins for each user. Only a hash is stored."""

import re
import secrets
import time
from collections.abc import Awaitable, Callable

from facedown.protocol.errors import Refused
from facedown.protocol.logins import DeviceLink
from facedown.protocol.messages import Session
from facedown.protocol.moments import moment
from facedown.protocol.requests import USER_ID
from facedown.protocol.views import User
from facedown_server.contracts import club_calls, lobby_calls
from facedown_server.lobby.accounts.store import MOST_DEVICES, Account, Accounts, AdminLogin, Device, Link, new_token

LINK_SECONDS = 300
ADMIN_LINK_SECONDS = 86400
_ADMIN_LOGINS_KEPT = 10


class Links:
    """`on_admin_login` gets the user's id and the link's maker. If it fails, nobody is given the token."""

    def __init__(self, accounts: Accounts, on_admin_login: Callable[[str, club_calls.Admin], Awaitable[None]]) -> None:
        self._accounts = accounts
        self._on_admin_login = on_admin_login

    async def make(self, request: lobby_calls.Login) -> DeviceLink:
        def change(account: Account, own: Device) -> DeviceLink:
            _require_room(account)
            own.link, shown = _new_link(account, LINK_SECONDS)
            return shown

        return await self._accounts.edit_own(request["login"], change)

    async def make_for(self, request: club_calls.LinkRequest) -> DeviceLink:
        def change(account: Account) -> DeviceLink:
            if request["end_devices"]:
                # Whoever has found the phone may have made a code with it.
                account.devices, account.recovery = [], None
            account.admin_link, shown = _new_link(account, ADMIN_LINK_SECONDS)
            account.admin_link.maker = request["admin"]
            return shown

        return await self._accounts.edit(request["user"], change)

    async def preview(self, request: lobby_calls.LinkRequest) -> User:
        user_id = request["secret"].partition(".")[0]
        account = await self._accounts.find(user_id) if re.fullmatch(USER_ID, user_id) else None
        if account is None:
            raise _dead_link()
        maker = _link_with(account, request["secret"]).maker
        if maker and maker["by"]:
            # The link is worth only as much as its maker's rights are now.
            admin = await self._accounts.find(maker["by"])
            if not (admin and admin.admin and not admin.banned) or (account.admin and maker["by"] != user_id):
                raise _dead_link()
        return account.user

    async def log_in(self, request: lobby_calls.LinkLogInRequest) -> Session:
        token, login = new_token()

        def change(account: Account) -> tuple[User, club_calls.Admin | None]:
            link, device = _link_with(account, request["secret"]), Device(label=request["label"], logins=[login])
            if link.maker:
                used = AdminLogin(at=moment(time.time()), by=link.maker["by"])
                account.admin_link, account.admin_logins = None, [*account.admin_logins, used][-_ADMIN_LOGINS_KEPT:]
            else:
                next(each for each in account.devices if each.link is link).link = None
                _require_room(account)
            account.add_device_in_place_of_oldest(device)
            return account.user, link.maker

        user, maker = await self._accounts.edit((await self.preview(request))["id"], change)
        if maker:
            await self._on_admin_login(user["id"], maker)
        return {"user": user, "token": token}


def _new_link(account: Account, seconds: int) -> tuple[Link, DeviceLink]:
    secret = f"{account.user['id']}.{secrets.token_hex(16)}"
    link = Link(hash=lobby_calls.login_key(secret), ends_at=time.time() + seconds)
    return link, {"secret": secret, "seconds": seconds}


def _link_with(account: Account, secret: str) -> Link:
    for link in (account.admin_link, *(device.link for device in account.devices)):
        if link and link.hash == lobby_calls.login_key(secret) and time.time() < link.ends_at:
            account.require_not_banned()
            return link
    raise _dead_link()


def _require_room(account: Account) -> None:
    if len(account.devices) >= MOST_DEVICES:
        raise Refused(f"You can have at most {MOST_DEVICES} devices. Remove one first.", "FORBIDDEN")


def _dead_link() -> Refused:
    return Refused("This link has been used, has expired or is incomplete. Make a new one.", "FORBIDDEN")
