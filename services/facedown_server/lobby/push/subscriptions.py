"""The devices that take pushes, and sending one push to one of them."""

import time
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.json import encode
from nats.js.kv import KeyValue

from facedown.protocol.errors import Refused
from facedown.protocol.notices import PushKey
from facedown_server.contracts import lobby_calls
from facedown_server.lobby.accounts.seals import server_secret
from facedown_server.lobby.accounts.store import Account, Accounts, Device
from facedown_server.lobby.push.outbox import Push
from facedown_server.lobby.push.services import is_allowed, origin_of

if TYPE_CHECKING:
    from facedown_server.lobby.push.web_push import WebPush


class Subscriptions:
    """`origins` are those of the push services that the operator allows."""

    def __init__(self, accounts: Accounts, seals: KeyValue, origins: list[str]) -> None:
        self._accounts = accounts
        self._seals = seals
        self._origins = origins

    async def key(self, request: object = None) -> PushKey:
        return {"key": self._web_push.public_key(await server_secret(self._seals, "push"))}

    async def change(self, request: lobby_calls.SubscribeRequest) -> None:
        if subscription := request["subscription"]:
            if not is_allowed(subscription["endpoint"], self._origins):
                service = origin_of(subscription["endpoint"])
                cure = "Whoever runs the server can allow it in FACEDOWN_PUSH_SERVICES."
                raise Refused(f"This server does not send notices through {service}. {cure}", "FORBIDDEN")
            self._web_push.check_keys(subscription)

        def change(account: Account, own: Device) -> None:
            if subscription:
                # A browser that has become a new device would otherwise get each push twice.
                _forget(account, subscription["endpoint"])
            own.push = subscription

        await self._accounts.edit_own(request["login"], change)

    async def devices_of(self, user_id: str) -> list[str]:
        account = await self._accounts.find(user_id)
        return [device.id for device in account.devices if device.push] if account and not account.banned else []

    async def deliver(self, push: Push) -> bool:
        """Returns False if it is worth trying again later."""
        account = await self._accounts.find(push["user"])
        devices = account.devices if account else []
        subscription = next((device.push for device in devices if device.id == push["device"]), None)
        if subscription is None or not is_allowed(subscription["endpoint"], self._origins):
            return True
        secret, keep_seconds = await server_secret(self._seals, "push"), max(0, int(push["stale_at"] - time.time()))
        answer = await self._web_push.send(secret, subscription, encode(push["message"]), keep_seconds)
        if answer == "gone":
            await self._accounts.edit(push["user"], lambda account: _forget(account, subscription["endpoint"]))
        return answer != "try again"

    @cached_property
    def _web_push(self) -> "WebPush":
        # Its libraries take memory that a server which never pushes need not spend.
        from facedown_server.lobby.push.web_push import WebPush

        return WebPush()


def _forget(account: Account, endpoint: str) -> None:
    for device in account.devices:
        if device.push and device.push["endpoint"] == endpoint:
            device.push = None
