"""The queue of messages for the webhook. Any lobby sends them, one at a time and oldest first."""

import asyncio
import time
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import structlog
from typing_extensions import TypedDict

from facedown.protocol.errors import Refused
from facedown.protocol.options import is_unlisted
from facedown.protocol.views import Snapshot, Summary
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls
from facedown_server.lobby.webhook import wording
from facedown_server.runtime.settings import Settings
from facedown_server.stores.documents import Documents, OptionalBucket
from facedown_server.stores.renames import Rename, renamed

if TYPE_CHECKING:
    import httpx

log = structlog.get_logger()

KEPT_SECONDS = 2 * 86400
_ANSWER_SECONDS = 10
_SENDING_SECONDS = 2 * _ANSWER_SECONDS
"""A lobby that has not finished a try in this time counts as dead, and another makes the next."""
_LONGEST_PAUSE = 30
_SUMMARY_FIELDS = Summary.__annotations__.keys() - {"active", "timers"}
_FAULTS_OF_THE_MESSAGE = (400, 413, 422)
"""Sending it again would fail again, and hold up the rest."""


class Message(TypedDict):
    """The times are in seconds since the epoch. It is worded only when it is sent, so it has no name that is gone."""

    game: Summary
    at: float
    tries: int
    next_try_at: float


class Webhook:
    """Without a webhook in the settings, it stores and sends nothing."""

    def __init__(self, bus: Bus, settings: Settings, renames: Documents[Rename]) -> None:
        self._bus = bus
        self._url = settings.webhook_url
        self._site_url = settings.site_url
        self._renames = renames
        self._bucket = OptionalBucket(bus, "webhook", "the webhook")
        self._queue: Documents[Message] = Documents(bus, self._bucket, "message")
        self._trouble: str | None = None

    async def start(self) -> None:
        if self._url:
            await self._bucket.open()
            self._bus.every(0.5, self._send_due)

    async def tell_of_table(self, table: Snapshot) -> None:
        """The table is open whatever happens here, so nothing is raised."""
        game = cast(Summary, {key: value for key, value in table.items() if key in _SUMMARY_FIELDS})
        if self._url and game["status"] == "waiting" and wording.free_seats(game) and not is_unlisted(game["options"]):
            with suppress(Refused):
                await self._add(f"{game['id']}-open", game)

    async def tell_of_result(self, game: Summary) -> None:
        if self._url:
            await self._add(f"{game['id']}-result", game)

    async def _add(self, key: str, game: Summary) -> None:
        """A message that has been sent leaves an empty value, so a repeat is not stored again."""
        await self._queue.write(key, {"game": game, "at": time.time(), "tries": 0, "next_try_at": 0}, revision=0)

    async def _send_due(self) -> None:
        while queue := await self._queue.all():
            key = min(queue, key=lambda each: queue[each]["at"])
            message, revision = await self._queue.read(key)
            if message is None or message["at"] + KEPT_SECONDS < time.time():
                await self._queue.write(key, None, revision)
            elif message["next_try_at"] > time.time() or not await self._try(key, message, revision):
                return

    async def _try(self, key: str, message: Message, revision: int) -> bool:
        body = await self._worded(message["game"])
        ours: Message = {**message, "tries": message["tries"] + 1, "next_try_at": time.time() + _SENDING_SECONDS}
        # Of the lobbies that want to make this try, one succeeds here.
        if (claim := await self._queue.write(key, ours, revision)) is None:
            return False
        pause = await self._post(body, min(_LONGEST_PAUSE, 2 ** min(message["tries"], 10)))
        await self._queue.write(key, None if pause is None else {**ours, "next_try_at": time.time() + pause}, claim)
        return pause is None

    async def _worded(self, game: Summary) -> dict[str, Any]:
        titles = {kind["kind"]: kind["title"] for kind in (await engine_calls.KINDS.call(self._bus, {}))["kinds"]}
        game = renamed(game, await self._renames.all(), game["created_at"])
        return wording.body(game, titles.get(game["kind"], game["kind"]), self._site_url)

    async def _post(self, body: dict[str, Any], usual_pause: float) -> float | None:
        """Returns the seconds to wait before another try, or None if there is to be none."""
        import httpx

        try:
            async with asyncio.timeout(_ANSWER_SECONDS), self._http.stream("POST", self._url or "", json=body) as reply:
                status, asked_pause = reply.status_code, reply.headers.get("retry-after", "")
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            self._note(type(error).__name__)
            return usual_pause
        self._note(None if reply.is_success else f"status {status}")
        if reply.is_success or status in _FAULTS_OF_THE_MESSAGE:
            return None
        return min(int(asked_pause), 3600) if asked_pause.isdecimal() else usual_pause

    def _note(self, trouble: str | None) -> None:
        """The address is a secret, so it is never logged."""
        if trouble and trouble != self._trouble:
            log.warning("the webhook did not take a message", error=trouble)
        self._trouble = trouble

    @cached_property
    def _http(self) -> "httpx.AsyncClient":
        # It takes memory that a server with no webhook need not spend.
        import httpx

        return httpx.AsyncClient(timeout=None)
