"""Users and their logins. Only a token's hash is stored."""

import secrets
import time
from contextlib import suppress

from nats.js.errors import KeyNotFoundError
from nats.js.kv import KeyValue
from pydantic_core import from_json, to_json

from facedown.protocol.errors import Refused
from facedown.protocol.messages import Session
from facedown.protocol.moments import moment
from facedown.protocol.views import User
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus
from facedown_server.lobby.buckets import open_bucket


class Users:
    def __init__(self, bus: Bus, users: KeyValue, logins: KeyValue) -> None:
        self._bus = bus
        self._users = users
        self._logins = logins

    @classmethod
    async def open(cls, bus: Bus) -> "Users":
        return cls(bus, await open_bucket(bus, "users"), await open_bucket(bus, "logins"))

    async def log_in(self, request: dict[str, str]) -> Session:
        user: User = {"id": f"u{secrets.token_hex(8)}", "name": request["name"]}
        token, now = f"fd_{secrets.token_urlsafe(32)}", moment(time.time())
        await self._users.create(user["id"], to_json({"user": user, "created_at": now}))
        await self._logins.create(calls.login_key(token), to_json({"user": user["id"], "created_at": now}))
        return {"user": user, "token": token}

    async def identify(self, request: dict[str, str]) -> User:
        try:
            login = from_json((await self._logins.get(request["login"])).value or b"")
            user: User = from_json((await self._users.get(login["user"])).value or b"")["user"]
        except KeyNotFoundError:
            raise Refused("This login is not valid any more. Log in again.", "UNAUTHENTICATED") from None
        return user

    async def probe(self, request: object = None) -> None:
        """Raises unless logins can be checked, which takes JetStream and not only NATS."""
        with suppress(KeyNotFoundError):
            await self._logins.get("probe")

    async def log_out(self, request: dict[str, str]) -> None:
        # Before as well as after, in case this process dies between the two.
        await self._bus.publish(calls.REVOKED, request)
        await self._logins.purge(request["login"], msg_ttl=60)
        await self._bus.publish(calls.REVOKED, request)
