"""Waiting for a server that is away, however long that takes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from facedown.client import Refused
from facedown.client.retrying import PASSING
from facedown_server.cli.reporting import report

T = TypeVar("T")

AWAY = (*PASSING, "NOT_FOUND")
"""`NOT_FOUND` is what a proxy may answer while the server behind it is down."""
PAUSE_SECONDS = 2


async def outlasting(attempt: Callable[[], Awaitable[T]], codes: tuple[str, ...] = AWAY, *, quietly: bool = False) -> T:
    """Tries again for as long as the refusal has one of the `codes`, and says so once."""
    while True:
        try:
            return await attempt()
        except Refused as refusal:
            if refusal.code not in codes:
                raise
            if not quietly:
                report(f"waiting for the server. {refusal.message}")
            quietly = True
        await asyncio.sleep(PAUSE_SECONDS)
