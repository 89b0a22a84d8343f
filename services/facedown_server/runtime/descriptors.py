"""The process's file descriptors, of which every socket takes one."""

import os
import resource
from contextlib import ExitStack, suppress

import structlog

from facedown_server.bus.connection import Bus
from facedown_server.bus.troubles import Trouble

log = structlog.get_logger()

_PLENTY = 1 << 20
_SPARE = 8


def raise_limit() -> None:
    """The usual soft limit of 1,024 is there for programs that use `select`."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _PLENTY if hard == resource.RLIM_INFINITY else min(hard, _PLENTY)
    # macOS calls its hard limit infinite, and may refuse a large one all the same.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def watch(bus: Bus) -> None:
    """Looks out for a lack of descriptors, since the event loop then closes new connections without a word."""
    supply = _Supply(bus.name)
    bus.every(0.5, supply.look)
    bus.checks.append(supply.troubles)


class _Supply:
    def __init__(self, service: str) -> None:
        self._service = service
        self._ran_out = False

    async def look(self) -> None:
        self._ran_out, before = not _has_spare(), self._ran_out
        if self._ran_out and not before:
            log.error("this service has run out of file descriptors, and drops new connections", limit=_limit())
        elif before and not self._ran_out:
            log.info("this service has file descriptors again")

    async def troubles(self) -> list[Trouble]:
        await self.look()
        text = (
            f"The {self._service} has run out of file descriptors at its limit of {_limit():,}, and drops new "
            "connections. Raise the hard limit (`ulimit -Hn`), or add a replica."
        )
        return [Trouble(kind="descriptors", text=text)] if self._ran_out else []


def _limit() -> int:
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def _has_spare() -> bool:
    with ExitStack() as opened:
        try:
            for _ in range(_SPARE):
                opened.callback(os.close, os.open(os.devnull, os.O_RDONLY))
        except OSError:
            return False
    return True
