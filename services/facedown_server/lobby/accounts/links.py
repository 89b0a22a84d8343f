"""Links that add a device. Each device has at most one, and only its hash is stored."""

import re
import secrets
import time

from facedown.protocol.errors import Refused
from facedown.protocol.logins import DeviceLink
from facedown.protocol.messages import Session
from facedown.protocol.requests import USER_ID
from facedown.protocol.views import User
from facedown_server.contracts import lobby_calls
from facedown_server.lobby.accounts.store import Account, Accounts, Device, Link, new_token

LINK_SECONDS = 300
MOST_DEVICES = 10


class Links:
    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts

    async def make(self, request: lobby_calls.Login) -> DeviceLink:
        def change(account: Account, own: Device) -> DeviceLink:
            _require_room(account)
            secret = f"{account.user['id']}.{secrets.token_hex(16)}"
            own.link = Link(hash=lobby_calls.login_key(secret), ends_at=time.time() + LINK_SECONDS)
            return {"secret": secret, "seconds": LINK_SECONDS}

        return await self._accounts.edit_own(request["login"], change)

    async def preview(self, request: lobby_calls.LinkRequest) -> User:
        user_id = request["secret"].partition(".")[0]
        account = await self._accounts.find(user_id) if re.fullmatch(USER_ID, user_id) else None
        if account is None:
            raise _dead_link()
        _maker(account, request["secret"])
        return account.user

    async def log_in(self, request: lobby_calls.LinkLogInRequest) -> Session:
        token, login = new_token()

        def change(account: Account) -> Session:
            _maker(account, request["secret"]).link = None
            _require_room(account)
            account.devices.append(Device(label=request["label"], logins=[login]))
            return {"user": account.user, "token": token}

        return await self._accounts.edit((await self.preview(request))["id"], change)


def _maker(account: Account, secret: str) -> Device:
    for device in account.devices:
        if device.link and device.link.hash == lobby_calls.login_key(secret) and time.time() < device.link.ends_at:
            return device
    raise _dead_link()


def _require_room(account: Account) -> None:
    if len(account.devices) >= MOST_DEVICES:
        raise Refused(f"You can have at most {MOST_DEVICES} devices. Remove one first.", "FORBIDDEN")


def _dead_link() -> Refused:
    return Refused("This link has been used, has expired or is incomplete. Make a new one.", "FORBIDDEN")
