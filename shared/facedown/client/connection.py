"""Requests to one server: its addresses, the login that they carry, and sending them again."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import httpx

from facedown.client import keys
from facedown.client.addresses import server_address, without_page
from facedown.client.encoding import encoded
from facedown.client.retrying import PASSING, pauses
from facedown.protocol.errors import Refused
from facedown.protocol.logins import USER_HEADER, Purpose
from facedown.protocol.requests import NOT_A_FILE

_NO_SUCH_ROUTE = "Not Found."


class Connection:
    def __init__(self, addresses: Sequence[str], token: str | None, key: str | None, patience: float) -> None:
        # Either may have been read from a file, with its line's end.
        self.token = token and token.strip()
        self.key = key and key.strip()
        self.urls = [server_address(each) + "/api/v1" for each in addresses]
        """The one to try next comes first."""
        self.patience = patience
        self._regaining = asyncio.Lock()
        self._http = httpx.AsyncClient(timeout=20, headers={"Accept": f"{NOT_A_FILE}, */*"})

    async def close(self) -> None:
        await self._http.aclose()

    def headers(self) -> dict[str, str]:
        expected = {USER_HEADER: keys.owner(self.key)} if self.key else {}
        return expected | ({"Authorization": f"Bearer {self.token}"} if self.token else {})

    async def regain(self, refusal: Refused, sent: dict[str, str]) -> None:
        """Raises the refusal of a request with the headers `sent`, unless a new token can mend it."""
        if refusal.code != "UNAUTHENTICATED" or self.key is None:
            raise refusal
        async with self._regaining:
            if self.headers() == sent:
                session = await self.prove(self.key, "log in", "/sessions/key", user=keys.owner(self.key), cookie=False)
                self.token = session["token"]

    async def prove(self, key: str, purpose: Purpose, path: str, **body: object) -> Any:
        async def attempt() -> Any:
            """A challenge is spent even if the answer is lost, so each attempt has its own."""
            url = self.urls[0]
            challenge = (await self._send("POST", url + "/sessions/challenge"))["challenge"]
            return await self._send("POST", url + path, json={**body, **keys.proof(key, purpose, url, challenge)})

        # The key may have been added at another of this server's addresses.
        for _ in self.urls[1:]:
            try:
                return await self._patiently(attempt)
            except Refused as refusal:
                if refusal.code != "FORBIDDEN":
                    raise
                self.urls.append(self.urls.pop(0))
        return await self._patiently(attempt)

    async def request(self, method: str, path: str, **content: Any) -> Any:
        async def attempt() -> Any:
            return await self._send(method, self.urls[0] + path, **content)

        sent = self.headers()
        try:
            return await self._patiently(attempt)
        except Refused as refusal:
            await self.regain(refusal, sent)
        return await self._patiently(attempt)

    async def _patiently(self, attempt: Callable[[], Awaitable[Any]]) -> Any:
        give_up_at, waits = time.monotonic() + self.patience, pauses()
        while True:
            try:
                return await attempt()
            except Refused as refusal:
                if refusal.code not in PASSING or time.monotonic() >= give_up_at:
                    raise
                self.urls.append(self.urls.pop(0))
                await asyncio.sleep(refusal.retry_after or next(waits))

    async def _send(self, method: str, url: str, json: object = None, params: Mapping[str, Any] | None = None) -> Any:
        headers, body = self.headers(), None if json is None else encoded(json)
        if body:
            headers["Content-Type"] = "application/json"
        try:
            response = await self._http.request(method, url, headers=headers, content=body, params=params)
        except httpx.TransportError as error:
            raise Refused(f"Cannot reach {url}: {error!r}", "UNAVAILABLE") from None
        if not response.is_success:
            raise _refusal(response)
        try:
            return response.json() if response.content else None
        except ValueError:
            raise _refusal(response) from None


def _refusal(response: httpx.Response) -> Refused:
    try:
        problem = response.json()
        if problem["message"] == _NO_SUCH_ROUTE:
            return Refused(_nothing_at(str(response.url)), "NOT_FOUND")
        return Refused(problem["message"], problem["code"], problem.get("game_id"), problem.get("retry_after"))
    except (ValueError, LookupError, TypeError):
        # A proxy in front of a server that is restarting, or no Facedown at all.
        message = f"{response.url} answered {response.status_code}, and not as Facedown does."
        return Refused(message, "UNAVAILABLE" if response.is_server_error else "NOT_FOUND")


def _nothing_at(url: str) -> str:
    """People copy the address from their browser, where it is that of a page."""
    given = url.partition("/api/v1")[0]
    if (server := without_page(given)) != given:
        return f"{given} looks like the address of a page. Give the server's own: {server}"
    return f"There is nothing at {url}."
