"""Restarts the NATS of `facedown up` after its disk has been full, since it would never write again by itself."""

import asyncio
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch.children import Child
from facedown_server.cli.reporting import report
from facedown_server.runtime.reports import troubles_of

_WRITERS = ("engine", "lobby", "log")
_PAUSE_SECONDS = 1
ROOM_NEEDED = 1 << 20


async def keep_writing(nats: Child, url: str, folder: Path, stopping: threading.Event) -> None:
    """Runs until `stopping` is set. Cancelling it as well only saves the wait."""
    while not stopping.is_set():
        bus = Bus("up")
        with suppress(StartupError):
            await bus.connect(url)
            try:
                await _watch(bus, nats, folder, stopping)
            finally:
                await bus.close()


async def _watch(bus: Bus, nats: Child, folder: Path, stopping: threading.Event) -> None:
    while not (bus.nats.is_closed or stopping.is_set()):
        await asyncio.sleep(_PAUSE_SECONDS)
        if any(await asyncio.gather(*(_is_stuck(bus, name) for name in _WRITERS))) and _has_room(folder):
            report("a write of NATS failed, and the disk has room now; restarting NATS")
            nats.ask_to_stop()


async def _is_stuck(bus: Bus, service: str) -> bool:
    return any(trouble["kind"] == "stuck" for trouble in await troubles_of(bus, service) or ())


def _has_room(folder: Path) -> bool:
    """Tries a write, since the free space says nothing of a quota or of inodes."""
    try:
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(ROOM_NEEDED))
    except OSError:
        return False
    return True
