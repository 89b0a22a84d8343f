"""The HTTP routes."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Self
from urllib.parse import quote

import httpx

from facedown.client import keys
from facedown.client.addresses import id_in, server_address
from facedown.client.encoding import encoded
from facedown.client.following import Following
from facedown.client.retrying import PASSING, pauses
from facedown.client.talk import TalkFollower
from facedown.protocol.chat import TABLE, Chat, ChatMessage
from facedown.protocol.errors import Refused
from facedown.protocol.logins import USER_HEADER, Device, Purpose
from facedown.protocol.messages import GameMessage, GameRecord, Update
from facedown.protocol.rules import Kind
from facedown.protocol.views import ActionJson, Level, Snapshot, Status, Summary, User


class Receipt(NamedTuple):
    commitment: str
    entropy: str


class Client:
    """`url` is the server's address, or several of one server. An outage is ridden out for `patience` seconds."""

    def __init__(
        self, url: str | Sequence[str], token: str | None = None, *, key: str | None = None, patience: float = 60
    ) -> None:
        # Either may have been read from a file, with its line's end.
        self.token = token and token.strip()
        self.key = key and key.strip()
        self._regaining = asyncio.Lock()
        self.receipts: dict[str, Receipt] = {}
        """By game: what to hold against its record."""
        self._urls = [server_address(each) + "/api/v1" for each in ([url] if isinstance(url, str) else url)]
        self._patience = patience
        self._http = httpx.AsyncClient(timeout=20)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def log_in(self, name: str) -> User:
        """As a new user. Keep `token`, or a key, to be the same one next time."""
        return await self._become("/sessions", name=name)

    async def log_in_by_link(self, link: str) -> User:
        """As a new device of the user who made the link."""
        return await self._become("/sessions/link", secret=link.strip().rpartition("#link=")[2])

    async def log_out(self) -> None:
        await self._request("DELETE", "/sessions/current")
        self.token = self.key = None

    async def rename(self, name: str) -> User:
        user: User = (await self._request("PATCH", "/sessions/current", json={"name": name}))["user"]
        return user

    async def add_key(self) -> str:
        """Returns a secret. A client that has it as `key` gets itself a token whenever it has no good one."""
        key = keys.new_key((await self._request("GET", "/sessions/current"))["user"]["id"])
        await self._prove(key, "add key", "/devices/key")
        self.key = key
        return key

    async def device_link(self) -> str:
        """An address that logs one more device in as you."""
        secret = (await self._request("POST", "/devices/link"))["secret"]
        return f"{self._urls[0].removesuffix('/api/v1')}/lobby#link={secret}"

    async def devices(self) -> list[Device]:
        devices: list[Device] = (await self._request("GET", "/devices"))["devices"]
        return devices

    async def revoke(self, device_id: str) -> None:
        await self._request("DELETE", f"/devices/{quote(device_id, safe='')}")

    async def kinds(self) -> list[Kind]:
        kinds: list[Kind] = (await self._request("GET", "/kinds"))["kinds"]
        return kinds

    async def games(
        self, *, status: Status | None = None, kind: str | None = None, mine: bool = False
    ) -> AsyncIterator[Summary]:
        """Newest first, through all pages."""
        cursor: str | None = ""
        while cursor is not None:
            query = {"status": status, "kind": kind, "mine": mine, "cursor": cursor}
            page = await self._request("GET", "/games", params=query)
            if page.get("partial"):
                raise Refused(
                    "The server's archive is not answering, so finished games cannot be listed.", "UNAVAILABLE"
                )
            cursor = page["next"]
            for game in page["games"]:
                yield game

    async def open(
        self,
        kind: str,
        *,
        seats: int | None = None,
        seat: int | None = 0,
        bots: Sequence[Level] = (),
        options: Mapping[str, Any] | None = None,
    ) -> Snapshot:
        table = {"kind": kind, "seats": seats, "seat": seat, "bots": list(bots), "options": dict(options or {})}
        opened = await self._command("/games", **table, reserve=seat is not None)
        return opened if seat is None else await self._sit(opened, seat)

    async def join(self, game_id: str, seat: int | None = None) -> Snapshot:
        return await self._sit(await self.snapshot(game_id), seat)

    async def observe(self, game_id: str) -> Snapshot:
        return await self._command(_path(game_id, "/join"), role="observer")

    async def add_bot(self, game_id: str, level: Level = "easy", seat: int | None = None) -> Snapshot:
        return await self._command(_path(game_id, "/bots"), level=level, seat=seat)

    async def start(self, game_id: str) -> Snapshot:
        return await self._command(_path(game_id, "/start"))

    async def leave(self, game_id: str) -> None:
        await self._command(_path(game_id, "/leave"))

    async def rematch(self, game_id: str) -> Snapshot:
        """Offers a rematch of a finished game, or accepts the one on offer. Returns the new table, with you seated."""
        return await self._sit(await self._command(_path(game_id, "/rematch")), None)

    async def act(self, game_id: str, action: ActionJson, version: int | None = None) -> Snapshot:
        return await self._command(_path(game_id, "/actions"), action=action, version=version)

    async def snapshot(self, game_id: str) -> Snapshot:
        snapshot: Snapshot = await self._request("GET", _path(game_id))
        return snapshot

    async def updates(self, game_id: str, after: int = 0) -> AsyncIterator[Update]:
        """Your own, up to now."""
        cursor: int | None = after
        while cursor is not None:
            page = await self._request("GET", _path(game_id, "/updates"), params={"after": cursor})
            cursor = page["next"]
            for update in page["updates"]:
                yield update

    async def record(self, game_id: str) -> GameRecord:
        record: GameRecord = await self._request("GET", _path(game_id, "/record"))
        return record

    async def say(self, game_id: str, text: str, channel: str = TABLE) -> ChatMessage:
        body = {"text": text, "channel": channel, "id": secrets.token_hex(8)}
        message: ChatMessage = await self._request("POST", _path(game_id, "/chat"), json=body)
        return message

    async def chat(self, game_id: str) -> Chat:
        chat: Chat = await self._request("GET", _path(game_id, "/chat"))
        return chat

    def follow(
        self,
        game_id: str,
        on_message: Callable[[GameMessage], None] | None = None,
        on_chat: Callable[[ChatMessage], None] | None = None,
    ) -> Following:
        """Use it in `async with`. `on_message` gets each message, after the view has taken it in.

        `on_chat` gets each message of the talk once, beginning with the history.
        """
        urls = ["ws" + url.removeprefix("http") + _path(game_id, "/ws") for url in self._urls]
        talk = TalkFollower(partial(self.chat, game_id), on_chat) if on_chat else None
        return Following(urls, self._headers, self._regain, self._patience, on_message, talk)

    async def _sit(self, table: Snapshot, seat: int | None) -> Snapshot:
        """The entropy is made only once the commitment is known, so the seed cannot have been chosen to suit it."""
        entropy = ""
        if table["status"] == "waiting" and table["phase"] is None and table["you"]["seat"] is None:
            receipt = Receipt(table["commitment"], secrets.token_hex(16))
            entropy = self.receipts.setdefault(table["id"], receipt).entropy
        return await self._command(_path(table["id"], "/join"), seat=seat, entropy=entropy)

    def _headers(self) -> dict[str, str]:
        expected = {USER_HEADER: keys.owner(self.key)} if self.key else {}
        return expected | ({"Authorization": f"Bearer {self.token}"} if self.token else {})

    async def _become(self, path: str, **body: str) -> User:
        session = await self._request("POST", path, json={**body, "cookie": False})
        self.token, self.key = session["token"], None
        user: User = session["user"]
        return user

    async def _regain(self, refusal: Refused, sent: dict[str, str]) -> None:
        """Raises the refusal of a request with the headers `sent`, unless a new token can mend it."""
        if refusal.code != "UNAUTHENTICATED" or self.key is None:
            raise refusal
        async with self._regaining:
            if self._headers() == sent:
                session = await self._prove(
                    self.key, "log in", "/sessions/key", user=keys.owner(self.key), cookie=False
                )
                self.token = session["token"]

    async def _prove(self, key: str, purpose: Purpose, path: str, **body: object) -> Any:
        async def attempt() -> Any:
            """A challenge is spent even if the answer is lost, so each attempt has its own."""
            url = self._urls[0]
            challenge = (await self._send("POST", url + "/sessions/challenge"))["challenge"]
            return await self._send("POST", url + path, json={**body, **keys.proof(key, purpose, url, challenge)})

        # The key may have been added at another of this server's addresses.
        for _ in self._urls[1:]:
            try:
                return await self._patiently(attempt)
            except Refused as refusal:
                if refusal.code != "FORBIDDEN":
                    raise
                self._urls.append(self._urls.pop(0))
        return await self._patiently(attempt)

    async def _command(self, path: str, **body: Any) -> Snapshot:
        snapshot: Snapshot = await self._request("POST", path, json={**body, "id": secrets.token_hex(8)})
        return snapshot

    async def _request(self, method: str, path: str, **content: Any) -> Any:
        async def attempt() -> Any:
            return await self._send(method, self._urls[0] + path, **content)

        sent = self._headers()
        try:
            return await self._patiently(attempt)
        except Refused as refusal:
            await self._regain(refusal, sent)
        return await self._patiently(attempt)

    async def _patiently(self, attempt: Callable[[], Awaitable[Any]]) -> Any:
        give_up_at, waits = time.monotonic() + self._patience, pauses()
        while True:
            try:
                return await attempt()
            except Refused as refusal:
                if refusal.code not in PASSING or time.monotonic() >= give_up_at:
                    raise
                self._urls.append(self._urls.pop(0))
                await asyncio.sleep(refusal.retry_after or next(waits))

    async def _send(self, method: str, url: str, json: object = None, params: Mapping[str, Any] | None = None) -> Any:
        headers, body = self._headers(), None if json is None else encoded(json)
        if body:
            headers["Content-Type"] = "application/json"
        try:
            response = await self._http.request(method, url, headers=headers, content=body, params=params)
        except httpx.TransportError as error:
            raise Refused(f"Cannot reach {url}: {error!r}", "UNAVAILABLE") from None
        if not response.is_success:
            raise _refusal(response)
        return response.json() if response.content else None


def _path(game_id: str, rest: str = "") -> str:
    return f"/games/{quote(id_in(game_id), safe='')}{rest}"


def _refusal(response: httpx.Response) -> Refused:
    try:
        problem = response.json()
        return Refused(problem["message"], problem["code"], problem.get("game_id"), problem.get("retry_after"))
    except (ValueError, LookupError, TypeError):
        # A proxy in front of a server that is restarting, or no Facedown at all.
        message = f"{response.url} answered {response.status_code}, and not as Facedown does."
        return Refused(message, "UNAVAILABLE" if response.is_server_error else "NOT_FOUND")
