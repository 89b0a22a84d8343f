"""The stream of pushes, from which any lobby sends them.

Each push has a subject of its own, which holds the push while it is to be sent, and an empty message afterwards. That
message stays for longer than any deadline, so a push that an engine hands over again is not stored again.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

from msgspec.json import decode, encode
from nats.js.api import StreamConfig
from typing_extensions import TypedDict

from facedown.protocol.notices import PushMessage
from facedown.protocol.options import MAX_MOVE_SECONDS
from facedown_server.bus.connection import Bus
from facedown_server.stores.optional_stream import OptionalStream
from facedown_server.stores.streams import EXPECTED_SEQUENCE, append_if, each_message

STREAM = "FACEDOWN_PUSHES"
_PREFIX = "facedown.push."
_MOST_MESSAGES = 250_000
_MOST_DEVICES_AT_ONCE = 200
_PAUSES = (2, 10, 60, 300, 1800)
"""The seconds between the tries of a push that its service has failed to take."""
_SENDING_SECONDS = 30
"""A lobby that has not finished a try in this time counts as dead, and another makes the next."""


class Push(TypedDict):
    """The times are in seconds since the epoch. After `stale_at`, the push is of no more use."""

    user: str
    device: str
    message: PushMessage
    stale_at: float
    tries: int
    next_try_at: float


class Outbox:
    """`deliver` makes one try, and returns False if there should be another."""

    def __init__(self, bus: Bus, deliver: Callable[[Push], Awaitable[bool]]) -> None:
        self.stream = OptionalStream(bus, STREAM, "push", self._create)
        self._bus = bus
        self._deliver = deliver
        self._unsent: dict[str, tuple[int, Push]] = {}
        """By subject and oldest first, each push with its sequence number."""
        self._sequence = 0
        self._reading = asyncio.Lock()
        self._busy_devices: set[str] = set()
        self._is_stale = False
        bus.on_reconnect.append(self._mark_stale)

    async def add(self, push: Push) -> None:
        await self.stream.require()
        await self._replace(f"{_PREFIX}{push['message']['id']}{push['device']}", 0, push)

    async def send_due(self) -> None:
        """Each device gets its pushes in order, in a task of its own, so a service that hangs holds up no other."""
        if not self.stream.exists:
            return
        await self._read_changes()
        by_device: dict[str, list[tuple[str, int, Push]]] = {}
        for subject, (sequence, push) in self._unsent.items():
            if push["next_try_at"] <= time.time() and push["device"] not in self._busy_devices:
                by_device.setdefault(push["device"], []).append((subject, sequence, push))
        for device in list(by_device)[: _MOST_DEVICES_AT_ONCE - len(self._busy_devices)]:
            self._busy_devices.add(device)
            self._bus.spawn(self._send_all(device, by_device[device]))

    async def _send_all(self, device: str, pushes: list[tuple[str, int, Push]]) -> None:
        try:
            for subject, sequence, push in pushes:
                await self._try(subject, sequence, push)
        finally:
            self._busy_devices.remove(device)

    async def _try(self, subject: str, sequence: int, push: Push) -> None:
        tries = push["tries"]
        ours: Push = {**push, "tries": tries + 1, "next_try_at": time.time() + _SENDING_SECONDS}
        # Of the lobbies that want to make this try, one succeeds here.
        if (claim := await self._replace(subject, sequence, ours)) is None:
            if self._unsent.get(subject) == (sequence, push):
                del self._unsent[subject]
            return
        is_given_up = tries > len(_PAUSES) or push["stale_at"] < time.time()
        if is_given_up or await self._deliver(push) or tries == len(_PAUSES):
            await self._replace(subject, claim, None)
        else:
            await self._replace(subject, claim, {**ours, "next_try_at": time.time() + _PAUSES[tries]})

    async def _replace(self, subject: str, sequence: int, push: Push | None) -> int | None:
        body = encode(push) if push else b""
        return await append_if(self._bus, STREAM, subject, body, {EXPECTED_SEQUENCE: str(sequence)})

    async def _read_changes(self) -> None:
        async with self._reading:
            if self._is_stale:
                self._unsent, self._sequence, self._is_stale = {}, 0, False
            async for stored in each_message(self._bus, STREAM, _PREFIX + "*", self._sequence):
                self._sequence = stored.sequence
                if stored.data:
                    self._unsent[stored.subject] = stored.sequence, decode(stored.data)
                else:
                    self._unsent.pop(stored.subject, None)

    async def _create(self) -> None:
        config = StreamConfig(
            name=STREAM,
            subjects=[_PREFIX + "*"],
            allow_direct=True,
            max_age=MAX_MOVE_SECONDS + 86400,
            max_msgs=_MOST_MESSAGES,
            max_msgs_per_subject=1,
        )
        await self._bus.create_stream(config)

    def _mark_stale(self) -> None:
        self._is_stale = True
