"""A whole stream in NATS's own backup form: its messages with their numbers and times, and its consumers' places."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from msgspec.json import decode
from nats.aio.subscription import Subscription
from nats.errors import NoRespondersError
from nats.js.errors import APIError

from facedown_server.bus.connection import Bus
from facedown_server.cli.launch.nats_accounts import SNAPSHOT_INBOXES

_PATIENCE = 60
_CHUNK = 128 * 1024
_COMPLETE = "204"
_NOBODY_LISTENS = "503"


@dataclass(frozen=True)
class Snapshot:
    config: dict[str, Any]
    state: dict[str, Any]
    data: bytes


async def take(bus: Bus, stream: str) -> Snapshot:
    async with _inbox(bus) as inbox:
        about = await _ask(bus, f"SNAPSHOT.{stream}", {"deliver_subject": inbox.subject})
        chunks = []
        while (message := await inbox.next_msg(_PATIENCE)).data:
            chunks.append(message.data)
            if message.reply:
                await message.respond(b"")
    ending = message.headers or {}
    if ending.get("Status", _COMPLETE) != _COMPLETE:
        raise APIError(code=int(ending["Status"]), description=ending.get("Description"))
    return Snapshot(about["config"], about["state"], b"".join(chunks))


async def load(bus: Bus, snapshot: Snapshot, replicas: int) -> None:
    """The stream must not exist."""
    request = {"config": snapshot.config | {"num_replicas": replicas}, "state": snapshot.state}
    chunks = [snapshot.data[start : start + _CHUNK] for start in range(0, len(snapshot.data), _CHUNK)]
    async with _inbox(bus) as inbox:
        accepted = await _ask(bus, f"RESTORE.{snapshot.config['name']}", request)
        for chunk in (*chunks, b""):
            answer = await _send(bus, accepted["deliver_subject"], chunk, inbox)
            if answer.startswith(b"-ERR"):
                raise APIError(description=answer.decode())
    _checked(decode(answer))


async def _send(bus: Bus, subject: str, chunk: bytes, inbox: Subscription) -> bytes:
    """In a cluster, our node can hear that a restore is accepted before it hears who listens for the chunks."""
    for _ in range(50):
        await bus.nats.publish(subject, chunk, inbox.subject)
        reply = await inbox.next_msg(_PATIENCE)
        if (reply.headers or {}).get("Status") != _NOBODY_LISTENS:
            return reply.data
        await asyncio.sleep(0.1)
    raise NoRespondersError


@asynccontextmanager
async def _inbox(bus: Bus) -> AsyncIterator[Subscription]:
    """Unlike the connection's own inbox, this one can be reached from the account of the results."""
    inbox = await bus.nats.subscribe(SNAPSHOT_INBOXES.replace("*", secrets.token_hex(16)))
    try:
        yield inbox
    finally:
        await inbox.unsubscribe()


async def _ask(bus: Bus, verb_and_stream: str, request: dict[str, Any]) -> Any:
    return _checked(await bus.ask_nats(f"$JS.API.STREAM.{verb_and_stream}", request, _PATIENCE))


def _checked(reply: Any) -> Any:
    if "error" in reply:
        APIError.from_error(reply["error"])
    return reply
