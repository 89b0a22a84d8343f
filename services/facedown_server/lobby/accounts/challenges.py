"""Challenges carry their own time and seal, so handing one out stores nothing. Only a used one is remembered."""

import hmac
import secrets
import time

from nats.js.errors import KeyWrongLastSequenceError
from nats.js.kv import KeyValue

from facedown.protocol.errors import Refused
from facedown.protocol.logins import Challenge
from facedown.protocol.moments import moment, seconds_between
from facedown_server.bus.connection import Bus
from facedown_server.lobby.accounts.seals import server_secret
from facedown_server.lobby.buckets import open_bucket

CHALLENGE_SECONDS = 60


class Challenges:
    def __init__(self, seals: KeyValue, spent: KeyValue) -> None:
        self._seals = seals
        self._spent = spent

    @classmethod
    async def open(cls, bus: Bus) -> "Challenges":
        return cls(await open_bucket(bus, "seals"), await open_bucket(bus, "challenges"))

    async def issue(self, request: object = None) -> Challenge:
        text = f"{moment(time.time())}/{secrets.token_hex(16)}"
        return {"challenge": f"{text}/{await self._seal(text)}"}

    async def spend(self, challenge: str) -> None:
        text, _, seal = challenge.rpartition("/")
        if not hmac.compare_digest(seal, await self._seal(text)):
            raise Refused("That challenge is not from this server. Ask for a new one.", "FORBIDDEN")
        issued_at, nonce = text.split("/")
        # Another lobby's clock may be ahead of this one's.
        if abs(seconds_between(issued_at, moment(time.time()))) > CHALLENGE_SECONDS:
            raise Refused("That challenge has expired. Ask for a new one.", "FORBIDDEN")
        try:
            await self._spent.create(nonce, b"spent")
        except KeyWrongLastSequenceError:
            raise Refused("That challenge has been used. Ask for a new one.", "FORBIDDEN") from None

    async def _seal(self, text: str) -> str:
        return hmac.new(await server_secret(self._seals, "challenges"), text.encode(), "sha256").hexdigest()
