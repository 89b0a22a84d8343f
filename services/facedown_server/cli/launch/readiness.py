"""Finding out whether the NATS and the services of `facedown up` are ready, and which of them is not."""

import asyncio
import json
import threading
import time
from contextlib import closing, suppress

from nats.errors import Error as NatsError

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError, TooSlow
from facedown_server.cli.launch.children import Child
from facedown_server.cli.launch.waiting import Waiting
from facedown_server.contracts.health_calls import SERVICES
from facedown_server.stores import restoring

_OTHER_NATS_SECONDS = 10
"""A NATS that is not ours and does not answer in this time is taken to have a wrong address."""


async def check_nats(url: str, ours: Child | None) -> None:
    """Checks NATS before the services do, so that a wrong address or half a restore is one error and not five."""
    bus = await _connected(url, ours)
    try:
        # The services wait for JetStream, say if it is off, and look for an unfinished restore again.
        with suppress(NatsError):
            await restoring.require_finished(bus)
    finally:
        await bus.close()


async def _connected(url: str, ours: Child | None) -> Bus:
    """Our own NATS may take any time, as when it reads a large store after a crash."""
    while True:
        bus = Bus("up")
        try:
            await bus.connect(url, patience=_OTHER_NATS_SECONDS)
        except StartupError as error:
            if bus.nats.is_connected:
                await bus.close()
            if not (ours and isinstance(error, TooSlow)):
                raise
            require_started(ours)
        else:
            return bus


def require_started(child: Child) -> None:
    if child.exit_code is not None:
        raise StartupError(f"{child.name} could not start (status {child.exit_code}).")


async def until_ready(url: str, host: str, port: int, waiting: Waiting, stopping: threading.Event) -> None:
    waiting.what = "the services"
    bus = Bus("up")
    await bus.connect(url, patience=None)
    begun = time.monotonic()
    try:
        while not stopping.is_set() and (awaited := await _silent_services(bus) or await _edges_objection(host, port)):
            waiting.what = awaited
            # The slower the machine, the less it should be asked.
            await asyncio.sleep(min(1, 0.03 + (time.monotonic() - begun) / 20))
    finally:
        await bus.close()


async def _silent_services(bus: Bus) -> str | None:
    async def answers(name: str) -> bool:
        with suppress(Refused):
            return bool(await bus.ask_nats(f"$SRV.PING.facedown-{name}", {}))
        return False

    answered = await asyncio.gather(*map(answers, SERVICES))
    silent = [name for name, has_answered in zip(SERVICES, answered, strict=True) if not has_answered]
    return f"these services: {', '.join(silent)}" if silent else None


async def _edges_objection(host: str, port: int) -> str | None:
    try:
        reader, writer = await asyncio.open_connection(host, port)
        with closing(writer):
            writer.write(b"GET /readyz HTTP/1.0\r\n\r\n")
            head, _, body = (await reader.read()).partition(b"\r\n\r\n")
        if head.split()[1:2] == [b"200"]:
            return None
        return f"the edge, which says: {json.loads(body)['message']}"
    except (OSError, ValueError, KeyError):
        return f"the edge to answer on port {port}"
