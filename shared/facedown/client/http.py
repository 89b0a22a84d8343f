"""The HTTP routes."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import Any, NamedTuple, Self
from urllib.parse import quote

import httpx

from facedown.client.following import Following
from facedown.client.retrying import PASSING, pauses
from facedown.protocol.errors import Refused
from facedown.protocol.messages import GameMessage, GameRecord, Update
from facedown.protocol.rules import Kind
from facedown.protocol.views import ActionJson, Level, Snapshot, Status, Summary, User


class Receipt(NamedTuple):
    commitment: str
    entropy: str


class Client:
    """`url` is the server's address, or several of one server. An outage is ridden out for `patience` seconds."""

    def __init__(self, url: str | Sequence[str], token: str | None = None, *, patience: float = 60) -> None:
        self.token = token
        self.receipts: dict[str, Receipt] = {}
        """By game: what to hold against its record."""
        self._urls = [each.rstrip("/") + "/api/v1" for each in ([url] if isinstance(url, str) else url)]
        self._patience = patience
        self._http = httpx.AsyncClient(timeout=20)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def log_in(self, name: str) -> User:
        """As a new user. Keep `token` to be the same one next time."""
        session = await self._request("POST", "/sessions", json={"name": name, "cookie": False})
        self.token = session["token"]
        user: User = session["user"]
        return user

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

    def follow(self, game_id: str, on_message: Callable[[GameMessage], None] | None = None) -> Following:
        """Use it in `async with`. `on_message` gets each message, after the view has taken it in."""
        urls = ["ws" + url.removeprefix("http") + _path(game_id, "/ws") for url in self._urls]
        return Following(urls, self._headers(), self._patience, on_message)

    async def _sit(self, table: Snapshot, seat: int | None) -> Snapshot:
        """The entropy is made only once the commitment is known, so the seed cannot have been chosen to suit it."""
        entropy = ""
        if table["status"] == "waiting" and table["phase"] is None and table["you"]["seat"] is None:
            receipt = Receipt(table["commitment"], secrets.token_hex(16))
            entropy = self.receipts.setdefault(table["id"], receipt).entropy
        return await self._command(_path(table["id"], "/join"), seat=seat, entropy=entropy)

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def _command(self, path: str, **body: Any) -> Snapshot:
        snapshot: Snapshot = await self._request("POST", path, json={**body, "id": secrets.token_hex(8)})
        return snapshot

    async def _request(self, method: str, path: str, **content: Any) -> Any:
        give_up_at, waits = time.monotonic() + self._patience, pauses()
        while True:
            try:
                response = await self._http.request(method, self._urls[0] + path, headers=self._headers(), **content)
                if response.is_success:
                    return response.json() if response.content else None
                refusal = _refusal(response)
            except httpx.TransportError as error:
                refusal = Refused(f"Cannot reach {self._urls[0]}: {error!r}", "UNAVAILABLE")
            if refusal.code not in PASSING or time.monotonic() >= give_up_at:
                raise refusal
            self._urls.append(self._urls.pop(0))
            await asyncio.sleep(refusal.retry_after or next(waits))


def _path(game_id: str, rest: str = "") -> str:
    return f"/games/{quote(game_id, safe='')}{rest}"


def _refusal(response: httpx.Response) -> Refused:
    try:
        problem = response.json()
        return Refused(problem["message"], problem["code"], problem.get("game_id"), problem.get("retry_after"))
    except (ValueError, LookupError, TypeError):
        # A proxy in front of a server that is restarting, or no Facedown at all.
        message = f"{response.url} answered {response.status_code}, and not as Facedown does."
        return Refused(message, "UNAVAILABLE" if response.is_server_error else "NOT_FOUND")
