"""One service's connection to NATS: requests, subscriptions and background tasks."""

import asyncio
import re
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import urlsplit

import nats.errors
import structlog
from msgspec.json import decode, encode
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.js.api import StreamConfig
from nats.js.errors import APIError
from nats.js.kv import KeyValue

from facedown.protocol.errors import Refused
from facedown_server.bus.answers import Answers
from facedown_server.bus.errors import NotOurs, StartupError, TooSlow
from facedown_server.bus.exchanges import TIMEOUT, WRITE_TIMEOUT, Exchanges
from facedown_server.bus.fast_nats import FastNatsClient
from facedown_server.bus.storage import Storage
from facedown_server.bus.troubles import Check

log = structlog.get_logger()

OLDEST_NATS = (2, 12)
"""Older servers can acknowledge both of two racing conditional writes."""

_TICK = 0.1
_FORBIDDEN_SECONDS = 60
_NOT_CLUSTERED = 10074
_FORBIDDEN_SUBJECT = re.compile(r'permissions violation for publish to "([^"]+)"')

T = TypeVar("T")


def require_new_enough(version: tuple[int, ...], which: str) -> None:
    if version < OLDEST_NATS:
        found, needed = (".".join(map(str, each)) for each in (version, OLDEST_NATS))
        raise StartupError(f"{which} is version {found}; Facedown needs NATS {needed} or later.")


class Bus:
    def __init__(self, name: str) -> None:
        self.name = name
        self.id = secrets.token_hex(6)
        self.nats = FastNatsClient()
        self.js = self.nats.jetstream(timeout=WRITE_TIMEOUT)
        self.on_reconnect: list[Callable[[], None]] = []
        self.exchanges = Exchanges(self.nats, f"_INBOX.{name}.{self.id}.")
        self.exchange = self.exchanges.exchange
        self.storage = Storage(self.exchanges)
        self.answers = Answers(self.nats, self.storage, self.spawn)
        self.checks: list[Check] = [self.storage.troubles]
        self._replicas = 1
        self._forbidden: set[str] = set()
        """Subjects that NATS has lately refused. Under older rights, each notice would be another error in the log."""
        self._tasks: set[asyncio.Task[Any]] = set()

    async def connect(self, urls: str, patience: float | None = 15) -> None:
        """`urls` is comma-separated. A lost connection is tried again for ever, unless NATS itself closed it."""
        servers = [url.strip() for url in urls.split(",")]
        where = ", ".join(urlsplit(url if "//" in url else f"//{url}").netloc.rpartition("@")[2] for url in servers)
        errors: list[Exception] = []
        has_connected = False

        async def failed(error: Exception) -> None:
            # While NATS is away every attempt fails alike, and one line is enough.
            if self.nats.is_connected or (has_connected and [repr(error)] != list(map(repr, errors))):
                log.warning("NATS error", error=repr(error))
            if "Authorization Violation" in str(error):
                self.nats.switch_password_spelling()
            if forbidden := _FORBIDDEN_SUBJECT.search(str(error)):
                self.exchanges.fail_forbidden(forbidden[1])
                self._forbidden.add(forbidden[1])
                asyncio.get_running_loop().call_later(_FORBIDDEN_SECONDS, self._forbidden.discard, forbidden[1])
            errors[:] = [error]

        async def reconnected() -> None:
            log.info("reconnected to NATS")
            for callback in self.on_reconnect:
                callback()

        try:
            async with asyncio.timeout(patience):
                await self.nats.connect(
                    servers,
                    name=f"facedown-{self.name}",
                    inbox_prefix=f"_INBOX.{self.name}",
                    max_reconnect_attempts=-1,
                    reconnect_time_wait=0.2,  # type: ignore[arg-type]
                    ping_interval=2,
                    max_outstanding_pings=2,
                    error_cb=failed,
                    reconnected_cb=reconnected,
                )
        except (TimeoutError, nats.errors.Error) as error:
            kind = TooSlow if isinstance(error, TimeoutError) else StartupError
            raise kind(f"Cannot connect to NATS at {where}: {[*errors, error][0]}") from None
        has_connected = True
        self._replicas = 3 if self.nats.is_clustered else 1
        version = self.nats.connected_server_version
        require_new_enough((version.major, version.minor, version.patch), f"The NATS server at {where}")
        await self.exchanges.start()
        self.every(_TICK, self.exchanges.fail_overdue)

    async def create_stream(self, config: StreamConfig) -> None:
        await self.retry_in_cluster(lambda: self.js.add_stream(config, num_replicas=self._replicas))

    async def create_bucket(self, name: str, **config: Any) -> KeyValue:
        return await self.retry_in_cluster(
            lambda: self.js.create_key_value(bucket=name, replicas=self._replicas, **config)
        )

    async def retry_in_cluster(self, request: Callable[[], Awaitable[T]]) -> T:
        """Repeats a failed request in a cluster, which takes some seconds to find its nodes and elect a leader."""
        for _ in range(30 if self._replicas > 1 else 1):
            try:
                return await request()
            except (nats.errors.TimeoutError, APIError) as error:
                if isinstance(error, APIError) and error.err_code == _NOT_CLUSTERED:
                    # A lone leaf node names a cluster in its greeting too.
                    self._replicas = 1
                    return await request()
                failure = error
                await asyncio.sleep(0.5)
        raise failure

    async def until_closed(self) -> None:
        """nats-py gives up for good when NATS sends an error, such as for a password that is no longer valid."""
        # Its `closed_cb` is skipped if the last flush fails.
        while not self.nats.is_closed:
            await asyncio.sleep(_TICK)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.nats.close()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def every(self, seconds: float, work: Callable[[], Awaitable[None]]) -> None:
        """Runs `work` now and then again after each pause. A failure does not stop it."""

        async def repeat() -> None:
            # A database driver can turn a cancellation into an error of its own, and the service must still stop.
            while not task.cancelling():
                try:
                    await work()
                except (Refused, nats.errors.Error):
                    pass
                except Exception:
                    log.exception("periodic work failed")
                await asyncio.sleep(seconds)

        task = self.spawn(repeat())

    def publish(self, subject: str, message: object, headers: dict[str, str] | None = None) -> None:
        """Sends a message at most once. While NATS is away nothing is queued, since it would arrive stale."""
        if self.nats.is_connected and subject not in self._forbidden:
            self.nats.send(subject, encode(message), headers=headers)

    def is_forbidden(self, subject: str) -> bool:
        """Whether NATS has lately refused this service a message to the subject. nats-py tells it in lower case."""
        return subject.lower() in self._forbidden

    async def listen(self, subject: str, callback: Callable[[Msg], None], queue: str = "") -> Subscription:
        return await self.nats.listen(subject, callback, queue)

    async def ask_nats(self, subject: str, request: object, timeout: float = TIMEOUT) -> Any:
        """A request to one of NATS's own JSON APIs, such as `$JS.API` or `$SRV`."""
        [reply] = await self.exchange(subject, encode(request), timeout=timeout)
        return decode(reply.data)

    async def survey(self, subject: str, seconds: float) -> list[Msg]:
        """Collects the replies of all who answer within `seconds`."""
        replies: list[Msg] = []

        def keep(reply: Msg) -> bool:
            replies.append(reply)
            return False

        with suppress(Refused):
            await self.exchange(subject, b"", is_last=keep, timeout=seconds)
        return replies

    def _reap(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, Refused | NotOurs | nats.errors.Error):
            log.error("task failed", exc_info=error)
