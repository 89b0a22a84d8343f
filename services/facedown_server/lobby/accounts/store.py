"""What is stored about a user. It is one value, so a conditional write settles any race between lobbies."""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from nats.js.errors import KeyNotFoundError, KeyWrongLastSequenceError
from nats.js.kv import KeyValue
from pydantic import BaseModel, Field
from pydantic_core import from_json, to_json

from facedown.protocol.errors import Refused, user_not_found
from facedown.protocol.moments import moment
from facedown.protocol.people import Person
from facedown.protocol.views import User
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import club_calls, lobby_calls, notices
from facedown_server.lobby.buckets import open_bucket
from facedown_server.stores.streams import EXPECTED_SEQUENCE, append_if, get_message

T = TypeVar("T")
_ATTEMPTS = 20
_MOST_OWNERS = 10_000
MOST_DEVICES = 10


def _now() -> str:
    return moment(time.time())


def login_ended() -> Refused:
    return Refused("This login is not valid any more. Log in again.", "UNAUTHENTICATED")


def as_person(user: User, plays: Sequence[str], *, online: bool) -> Person:
    person: Person = {"id": user["id"], "name": user["name"], "online": online}
    if "bot" in user:
        person["bot"], person["plays"] = True, list(plays)
    return person


class Key(BaseModel):
    public: str
    origin: str


class Link(BaseModel):
    """Only an admin's link has a `maker`."""

    hash: str
    ends_at: float
    maker: club_calls.Admin | None = None


class AdminLogin(BaseModel):
    at: str
    by: str | None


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
    """`blocked` has the ids of the users whom this one has blocked, and `blocked_by` repeats that the other way.

    `recovery` is the key, in `logins`, of the user's recovery code. `plays` has the kinds that a bot says it plays.
    """

    user: User
    created_at: str = Field(default_factory=_now)
    devices: list[Device]
    blocked: list[str] = []
    blocked_by: list[str] = []
    admin: bool = False
    muted: bool = False
    banned: bool = False
    recovery: str | None = None
    admin_link: Link | None = None
    admin_logins: list[AdminLogin] = []
    plays: list[str] = []

    @property
    def logins(self) -> set[str]:
        return {login for device in self.devices for login in device.logins}

    @property
    def working_logins(self) -> set[str]:
        """A ban keeps the devices, so that they work again if it is lifted."""
        return set() if self.banned else self.logins

    @property
    def index_keys(self) -> set[str]:
        return self.logins | ({self.recovery} if self.recovery else set())

    def person(self, *, online: bool) -> Person:
        return as_person(self.user, self.plays, online=online)

    def require_not_banned(self) -> None:
        if self.banned:
            raise Refused("An admin has banned this account from this site.", "FORBIDDEN")

    def add_device_in_place_of_oldest(self, device: Device) -> None:
        """Somebody who has lost their devices cannot remove one to make room."""
        self.devices = [*self.devices, device][-MOST_DEVICES:]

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
        self._owners: OrderedDict[str, str] = OrderedDict()
        """The user of each login that has worked lately. A login never changes hands, so this is never out of date."""

    @classmethod
    async def open(cls, bus: Bus) -> "Accounts":
        return cls(bus, await open_bucket(bus, "users"), await open_bucket(bus, "logins"))

    async def probe(self, request: object = None) -> None:
        """Raises unless logins can be checked, which takes JetStream and not only NATS."""
        with suppress(KeyNotFoundError):
            await self._logins.get("probe")

    async def create(self, account: Account) -> None:
        await self._users.create(account.user["id"], to_json(account))
        await self.index(account)

    async def store_if_newest(self, account: Account, revision: int) -> bool:
        """Stores the account unless any account has been written since that revision. No token may be dropped."""
        headers = {EXPECTED_SEQUENCE: str(revision), f"{EXPECTED_SEQUENCE}-Subject": "$KV.users.*"}
        subject = f"$KV.users.{account.user['id']}"
        return await append_if(self._bus, "KV_users", subject, to_json(account), headers) is not None

    async def index(self, account: Account) -> None:
        """Makes a new account's tokens work."""
        await self._index(account, account.index_keys)

    async def remove(self, user_id: str) -> None:
        """The account itself goes last, so that a removal which fails halfway can be made again."""

        def end_logins(account: Account) -> set[str]:
            account.devices, account.recovery, account.admin_link = [], None, None
            return {*account.blocked, *account.blocked_by}

        def forget(other: Account) -> None:
            other.blocked = [each for each in other.blocked if each != user_id]
            other.blocked_by = [each for each in other.blocked_by if each != user_id]

        if await self.find(user_id):
            for other_id in await self.edit(user_id, end_logins):
                if await self.find(other_id):
                    await self.edit(other_id, forget)
            await self._users.delete(user_id)

    def tell_of_change(self, user_id: str) -> None:
        notices.TO_USER.announce(self._bus, {"type": "account"}, notices.to_user(user_id))

    async def find(self, user_id: str) -> Account | None:
        with suppress(KeyNotFoundError):
            return (await self._read(user_id))[0]
        return None

    async def require(self, user_id: str) -> Account:
        if (account := await self.find(user_id)) is None:
            raise user_not_found()
        return account

    async def of_login(self, login: str) -> Account:
        user_id = self._owners.get(login) or await self.owner_of(login)
        if user_id is None or (account := await self.find(user_id)) is None:
            raise login_ended()
        account.device_of(login)
        account.require_not_banned()
        self._owners[login] = user_id
        if len(self._owners) > _MOST_OWNERS:
            self._owners.popitem(last=False)
        return account

    async def owner_of(self, key: str) -> str | None:
        with suppress(KeyNotFoundError):
            user_id: str = from_json((await self._logins.get(key)).value or b"")["user"]
            return user_id
        return None

    async def edit_own(self, login: str, change: Callable[[Account, Device], T]) -> T:
        user_id = (await self.of_login(login)).user["id"]
        return await self.edit(user_id, lambda account: change(account, account.device_of(login)))

    async def edit(self, user_id: str, change: Callable[[Account], T]) -> T:
        """`change` runs again if another write came first. Tokens that it drops are revoked."""
        for _ in range(_ATTEMPTS):
            try:
                account, revision = await self._read(user_id)
            except KeyNotFoundError:
                raise user_not_found() from None
            working, indexed = account.working_logins, account.index_keys
            outcome = change(account)
            # Before as well as after, in case this process dies between the two.
            self._announce(working - account.working_logins)
            try:
                await self._users.update(user_id, to_json(account), revision)
            except KeyWrongLastSequenceError:
                continue
            self._announce(working - account.working_logins)
            await self._index(account, account.index_keys - indexed)
            for ended in indexed - account.index_keys:
                # Not the bucket's own purge: what that removes can come back when NATS is killed.
                await self._bus.js.purge_stream("KV_logins", subject=f"$KV.logins.{ended}")
            return outcome
        raise unavailable()

    async def _read(self, user_id: str) -> tuple[Account, int | None]:
        """The bucket's own `get` makes the same request, at several times the cost. A deletion leaves no data."""
        stored = await get_message(self._bus, "KV_users", {"last_by_subj": f"$KV.users.{user_id}"})
        if stored is None or not stored.data:
            raise KeyNotFoundError
        return Account.model_validate_json(stored.data), stored.sequence

    async def _index(self, account: Account, logins: set[str]) -> None:
        for login in logins:
            await self._logins.create(login, to_json({"user": account.user["id"], "created_at": _now()}))

    def _announce(self, ended: set[str]) -> None:
        for login in ended:
            notices.REVOKED.announce(self._bus, {"login": login})


def new_token() -> tuple[str, str]:
    """A token, and the hash that is stored in its place."""
    token = f"fd_{secrets.token_urlsafe(32)}"
    return token, lobby_calls.login_key(token)
