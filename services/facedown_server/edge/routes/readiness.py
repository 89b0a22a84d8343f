"""Whether a game can be played now."""

import asyncio

from facedown_server.bus.connection import Bus
from facedown_server.bus.storage import refusal_for
from facedown_server.contracts import lobby_calls
from facedown_server.runtime.reports import troubles_of

_PATIENCE = 1


async def require_ready(bus: Bus, *, was_ready: bool) -> None:
    """Raises `UNAVAILABLE` unless logins can be checked and moves stored."""
    # Play goes on without ai and log, so they are waited for only at the start.
    needed = ("engine",) if was_ready else ("engine", "ai", "log")
    await asyncio.gather(
        lobby_calls.PROBE.call(bus, {}, _PATIENCE),
        *(bus.ask_nats(f"$SRV.PING.facedown-{name}", {}, _PATIENCE) for name in needed),
        *(_require_storage(bus, name) for name in ("engine", "lobby")),
    )


async def _require_storage(bus: Bus, service: str) -> None:
    found = await troubles_of(bus, service, timeout=_PATIENCE) or ()
    if causes := [trouble["text"] for trouble in found if trouble["kind"] in ("storage", "stuck")]:
        # The operator's text names paths on the server, and anyone may call this route.
        raise refusal_for(" ".join(causes))
