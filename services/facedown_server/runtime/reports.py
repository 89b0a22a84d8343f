"""Asking a service for its troubles, and answering."""

from functools import partial
from itertools import count

from pydantic_core import from_json

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.exchanges import TIMEOUT
from facedown_server.bus.troubles import Trouble
from facedown_server.contracts.health_calls import TROUBLES


async def offer_troubles(bus: Bus) -> None:
    async def report(request: object) -> list[Trouble]:
        return [trouble for check in bus.checks for trouble in await check()]

    call = TROUBLES[bus.name]
    await bus.listen(call.subject, partial(bus.answers.start, call.handled_by(report)))


async def troubles_of(bus: Bus, service: str, replicas: int = 1, timeout: float = TIMEOUT) -> list[Trouble] | None:
    """Gives the troubles of the first `replicas` of the service that answer.

    None if they do not say. That alone is no fault: the service may be of an older version, or lack the NATS right.
    """
    answers = count(1)
    try:
        replies = await bus.exchange(
            TROUBLES[service].subject, b"", is_last=lambda _: next(answers) == replicas, timeout=timeout
        )
    except Refused:
        return None
    # Only a refusal has headers.
    if any(reply.headers for reply in replies):
        return None
    return [trouble for reply in replies for trouble in from_json(reply.data)]
