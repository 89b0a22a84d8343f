"""nats-py's client with a faster way in and out, for the messages that every move is made of.

nats-py's own way costs a queue and a task for each subscription, and several coroutines for each message. Connecting,
reconnecting and everything else are still its work. docs/performance.md says what this saves.

This is the only file that uses private parts of nats-py. Its test fails when the library changes one of them.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, cast
from urllib.parse import unquote

import nats.errors
import structlog
from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

log = structlog.get_logger()


class FastNatsClient(Client):
    def __init__(self) -> None:
        super().__init__()
        self._callbacks: dict[int, Callable[[Msg], None]] = {}
        self._write_is_due = False
        self._unused_queue: asyncio.Queue[Msg] = asyncio.Queue()

    @property
    def is_clustered(self) -> bool:
        return "cluster" in self._server_info

    @property
    def subscription_count(self) -> int:
        return len(self._subs)

    async def listen(self, subject: str, callback: Callable[[Msg], None], queue: str = "") -> Subscription:
        """The callback is called as soon as a message is read, in the order in which NATS sent the messages."""
        self._callbacks[self._sid + 1] = callback
        subscription = await self.subscribe(subject, queue)
        # A queue of its own would cost 3 KB for each socket, and nothing is ever put in it.
        subscription._pending_queue, subscription._message_iterator = self._unused_queue, None
        return subscription

    def send(self, subject: str, payload: bytes, reply: str = "", headers: Mapping[str, str] | None = None) -> None:
        """Nothing is checked but the size: subjects and headers are made of our own ids, never of a user's text."""
        if len(payload) > self._max_payload:
            raise nats.errors.MaxPayloadError
        if headers:
            head = "\r\n".join(map(": ".join, headers.items()))
            size = len(head.encode()) + 14
            line = f"HPUB {subject} {reply} {size} {size + len(payload)}\r\nNATS/1.0\r\n{head}\r\n\r\n"
        else:
            line = f"PUB {subject} {reply} {len(payload)}\r\n"
        self._pending += line.encode(), payload, b"\r\n"
        self._pending_data_size += len(line) + len(payload) + 2
        if not self._write_is_due:
            self._write_is_due = True
            asyncio.get_running_loop().call_soon(self._write)

    def switch_password_spelling(self) -> None:
        """Changes between the passwords of the URLs as they are written, and with escapes such as `%40` decoded.

        nats-py does not decode them, and a password that does hold `%40` may have been written without escapes.
        """
        for server in self._server_pool:
            if (user := server.uri.username) is not None:
                password = server.uri.password
                decoded = unquote(user), password and unquote(password)
                server.url_credentials = (user, password) if server.url_credentials == decoded else decoded

    def _setup_server_pool(self, connect_url: list[str]) -> None:
        super()._setup_server_pool(connect_url)
        self.switch_password_spelling()

    async def _read_loop(self) -> None:
        """Takes each connection's bytes before nats-py's reader does, which would need a turn of the event loop."""
        stream = cast(Any, self._transport)._io_reader
        unread = bytes(stream._buffer)
        stream._buffer.clear()
        stream.feed_data = _MessageReader(self, stream.feed_data).feed
        stream.feed_data(unread)
        await super()._read_loop()

    def _write(self) -> None:
        """Writes all that this turn of the event loop has sent, with one system call."""
        self._write_is_due = False
        if self._pending and self.is_connected and self._transport:
            pending, self._pending, self._pending_data_size = self._pending, [], 0
            # A connection that has just broken is found by the reading loop.
            with suppress(OSError, RuntimeError):
                self._transport.write(b"".join(pending))

    def _remove_sub(self, sid: int, max_msgs: int = 0) -> None:
        self._callbacks.pop(sid, None)
        super()._remove_sub(sid, max_msgs)


class _MessageReader:
    """Cuts messages out of one connection's stream, and calls their callbacks. Everything else goes to `pass_on`."""

    def __init__(self, client: FastNatsClient, pass_on: Callable[[bytes], None]) -> None:
        self._client = client
        self._pass_on = pass_on
        self._rest = b""

    def feed(self, data: bytes) -> None:
        client, data, start = self._client, self._rest + data, 0
        while (body := data.find(b"\r\n", start) + 2) > 1:
            words = data[start : body - 2].decode(errors="replace").split(" ")
            if (verb := words[0]) != "MSG" and verb != "HMSG":
                self._pass_on(data[start:body])
                start = body
                continue
            end = body + int(words.pop())
            if end + 2 > len(data):
                break
            payload = body + int(words.pop()) if verb == "HMSG" else body
            if callback := client._callbacks.get(int(words[2])):
                try:
                    headers = _read_headers(data[body : payload - 4]) if payload > body else None
                    callback(Msg(client, words[1], words[3] if len(words) > 3 else "", data[payload:end], headers))
                except Exception:
                    log.exception("a message could not be handled", subject=words[1])
            else:
                self._pass_on(data[start : end + 2])
            start = end + 2
        self._rest = data[start:]


def _read_headers(raw: bytes) -> dict[str, str]:
    """The first line is `NATS/1.0`, followed by a status if the server itself is answering."""
    first, *lines = raw.decode().split("\r\n")
    headers = {"Status": first[9:12]} if first[9:] else {}
    for line in lines:
        name, _, value = line.partition(":")
        headers[name] = value.strip()
    return headers
