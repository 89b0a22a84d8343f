"""What is stored about a user. It is one value, so a conditional write settles any race between lobbies."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from nats.js.errors import KeyNotFoundError, KeyWrongLastSequenceError
from nats.js.kv import KeyValue
from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json

from facedown.protocol.errors import Refused, user_not_found
from facedown.protocol.moments import moment
from facedown.protocol.views import User
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import lobby_calls, notices
from facedown_server.lobby.buckets import open_bucket

T = TypeVar("T")
_ATTEMPTS = 20


def _now() -> str:
    return moment(time.time())


def login_ended() -> Refused:
    return Refused("This login is not valid any more. Log in again.", "UNAUTHENTICATED")


class Key(BaseModel):
    public: str
    origin: str


class Link(BaseModel):
    hash: str
    ends_at: float


class Device(BaseModel):
    """`logins` are its tokens' hashes, oldest first."""

    id: str = Field(default_factory=lambda: f"d{secrets.token_hex(8)}")
    label: str
    created_at: str = Field(default_factory=_now)
    logins: list[str]
    key: Key | None = None
    link: Link | None = None
    push: lobby_calls.Subscription | None = None


class Account(BaseModel):
    """`blocked` has the ids of the users whom this one has blocked, and `blocked_by` repeats that the other way."""

    user: User
    created_at: str = Field(default_factory=_now)
    devices: list[Device]
    blocked: list[str] = []
    blocked_by: list[str] = []

    @property
    def logins(self) -> set[str]:
        return {login for device in self.devices for login in device.logins}

    def device_of(self, login: str) -> Device:
        for device in self.devices:
            if login in device.logins:
                return device
        raise login_ended()


class Accounts:
    """`logins` only says where to look: a token is good while its user's account lists it."""

    def __init__(self, bus: Bus, users: KeyValue, logins: KeyValue) -> None:
        self._bus = bus
        self._users = users
        self._logins = logins

    @classmethod
    async def open(cls, bus: Bus) -> "Accounts":
        return cls(bus, await open_bucket(bus, "users"), await open_bucket(bus, "logins"))

    async def probe(self, request: object = None) -> None:
        """Raises unless logins can be checked, which takes JetStream and not only NATS."""
        with suppress(KeyNotFoundError):
            await self._logins.get("probe")

    async def create(self, account: Account) -> None:
        await self._users.create(account.user["id"], to_json(account))
        await self._index(account, account.logins)

    async def find(self, user_id: str) -> Account | None:
        with suppress(KeyNotFoundError):
            return (await self._read(user_id))[0]
        return None

    async def require(self, user_id: str) -> Account:
        if (account := await self.find(user_id)) is None:
            raise user_not_found()
        return account

    async def of_login(self, login: str) -> Account:
        try:
            account, _ = await self._read(from_json((await self._logins.get(login)).value or b"")["user"])
        except KeyNotFoundError:
            raise login_ended() from None
        account.device_of(login)
        return account

    async def edit_own(self, login: str, change: Callable[[Account, Device], T]) -> T:
        user_id = (await self.of_login(login)).user["id"]
        return await self.edit(user_id, lambda account: change(account, account.device_of(login)))

    async def edit(self, user_id: str, change: Callable[[Account], T]) -> T:
        """`change` runs again if another write came first. Tokens that it drops are revoked."""
        for _ in range(_ATTEMPTS):
            account, revision = await self._read(user_id)
            before = account.logins
            outcome = change(account)
            # Before as well as after, in case this process dies between the two.
            await self._announce(before - account.logins)
            try:
                await self._users.update(user_id, to_json(account), revision)
            except KeyWrongLastSequenceError:
                continue
            await self._announce(before - account.logins)
            await self._index(account, account.logins - before)
            for ended in before - account.logins:
                # Not the bucket's own purge: what that removes can come back when NATS is killed.
                await self._bus.js.purge_stream("KV_logins", subject=f"$KV.logins.{ended}")
            return outcome
        raise unavailable()

    async def _read(self, user_id: str) -> tuple[Account, int | None]:
        entry = await self._users.get(user_id)
        return Account.model_validate_json(entry.value or b""), entry.revision

    async def _index(self, account: Account, logins: set[str]) -> None:
        for login in logins:
            await self._logins.create(login, to_json({"user": account.user["id"], "created_at": _now()}))

    async def _announce(self, ended: set[str]) -> None:
        for login in ended:
            notices.REVOKED.announce(self._bus, {"login": login})


def new_token() -> tuple[str, str]:
    """A token, and the hash that is stored in its place."""
    token = f"fd_{secrets.token_urlsafe(32)}"
    return token, lobby_calls.login_key(token)
