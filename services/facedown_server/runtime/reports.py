"""Asking a service for its troubles, and answering."""

from itertools import count

from pydantic_core import from_json

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.exchanges import TIMEOUT
from facedown_server.bus.troubles import Trouble

_SUBJECT = "facedown.troubles."


async def offer_troubles(bus: Bus) -> None:
    async def report(request: object) -> list[Trouble]:
        return [trouble for check in bus.checks for trouble in await check()]

    await bus.listen(_SUBJECT + bus.name, lambda message: bus.answer(message, report))


async def troubles_of(bus: Bus, service: str, replicas: int = 1, timeout: float = TIMEOUT) -> list[Trouble] | None:
    """Those of the first `replicas` to answer.

    None if they do not say. That alone is no fault: the service may be of an older version, or lack the NATS right.
    """
    answers = count(1)
    try:
        replies = await bus.exchange(
            _SUBJECT + service, b"", is_last=lambda _: next(answers) == replicas, timeout=timeout
        )
    except Refused:
        return None
    # Only a refusal has headers.
    if any(reply.headers for reply in replies):
        return None
    return [trouble for reply in replies for trouble in from_json(reply.data)]
