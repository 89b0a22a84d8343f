"""Who a token belongs to, their devices, and what a bot plays."""

from facedown.protocol.errors import Refused
from facedown.protocol.logins import Devices
from facedown.protocol.views import User
from facedown_server.contracts import lobby_calls
from facedown_server.lobby.accounts.store import Account, Accounts, Device


class Users:
    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts

    async def identify(self, request: lobby_calls.Login) -> User:
        return (await self._accounts.of_login(request["login"])).user

    async def set_plays(self, request: lobby_calls.PlaysRequest) -> None:
        def change(account: Account, own: Device) -> None:
            if "bot" not in account.user:
                raise Refused("Only a bot can say what it plays. Log in as a new user with “bot”.", "FORBIDDEN")
            account.plays = list(dict.fromkeys(request["kinds"]))

        await self._accounts.edit_own(request["login"], change)

    async def devices(self, request: lobby_calls.Login) -> Devices:
        account = await self._accounts.of_login(request["login"])
        return {
            "devices": [
                {
                    "id": device.id,
                    "label": device.label,
                    "key": device.key.public if device.key else None,
                    "created_at": device.created_at,
                    "current": request["login"] in device.logins,
                }
                for device in account.devices
            ]
        }

    async def log_out(self, request: lobby_calls.LogOutRequest) -> None:
        """Ends the caller's own device, or the one named. Its key, tokens and link go with it."""

        def change(account: Account, own: Device) -> None:
            staying = [device for device in account.devices if device.id != request.get("device", own.id)]
            if len(staying) == len(account.devices):
                raise Refused("You have no such device. It may have logged out already.", "NOT_FOUND")
            account.devices = staying

        await self._accounts.edit_own(request["login"], change)
