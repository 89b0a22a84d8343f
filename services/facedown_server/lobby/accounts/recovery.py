"""Recovery codes, which are made to be written on paper and typed in again. Only a code's hash is stored."""

import secrets
import unicodedata

from facedown.protocol.club import RecoveryCode
from facedown.protocol.errors import Refused
from facedown.protocol.messages import Session
from facedown_server.contracts import club_calls, lobby_calls
from facedown_server.lobby.accounts.store import Account, Accounts, Device, new_token

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREADINGS = str.maketrans("OILU", "011V")
_GROUPS, _GROUP_LENGTH = 5, 4
"""That makes 100 bits."""


class Recovery:
    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts

    async def make_code(self, request: lobby_calls.Login) -> RecoveryCode:
        code = "-".join("".join(secrets.choice(_ALPHABET) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS))

        def change(account: Account, own: Device) -> None:
            account.recovery = _hash_of(code)

        await self._accounts.edit_own(request["login"], change)
        return {"code": code}

    async def log_in(self, request: club_calls.RecoverRequest) -> Session:
        key, (token, login) = _hash_of(request["code"]), new_token()
        if (user_id := await self._accounts.owner_of(key)) is None:
            raise _wrong_code()

        def change(account: Account) -> Session:
            if account.recovery != key:
                raise _wrong_code()
            account.require_not_banned()
            if request["end_devices"]:
                account.devices, account.admin_link = [], None
            account.add_device_in_place_of_oldest(Device(label=request["label"], logins=[login]))
            return {"user": account.user, "token": token}

        return await self._accounts.edit(user_id, change)


def _hash_of(typed: str) -> str:
    """Its key in `logins`, which no token's key can equal."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper())).translate(_MISREADINGS)
    if len(code) != (length := _GROUPS * _GROUP_LENGTH):
        raise Refused(f"A recovery code has {length} letters and digits, and that has {len(code)}.", "FORBIDDEN")
    return f"recovery.{lobby_calls.login_key(code)}"


def _wrong_code() -> Refused:
    return Refused("That recovery code is wrong, or has been replaced. An admin can make you a link.", "FORBIDDEN")
