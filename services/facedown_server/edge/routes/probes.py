"""The routes for operators' tools: liveness, readiness and metrics."""

import asyncio

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.response import Redirect

from facedown_server.bus.connection import Bus
from facedown_server.bus.storage import refusal_for
from facedown_server.contracts import lobby_calls
from facedown_server.edge.checks.costs import EXPENSIVE
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.responses import json_response, relative_root
from facedown_server.runtime import metrics
from facedown_server.runtime.reports import troubles_of

_PROBE_SECONDS = 1
_PROMETHEUS_TEXT = "text/plain; version=0.0.4"


class Readiness:
    def __init__(self) -> None:
        self._has_been_ready = False

    async def check(self, bus: Bus) -> None:
        """Raises `UNAVAILABLE` unless logins can be checked and moves stored."""
        # Play goes on without ai and log, so they are waited for only at the start.
        needed = ("engine",) if self._has_been_ready else ("engine", "ai", "log")
        await asyncio.gather(
            lobby_calls.PROBE.call(bus, {}, _PROBE_SECONDS),
            *(bus.ask_nats(f"$SRV.PING.facedown-{name}", {}, _PROBE_SECONDS) for name in needed),
            *(_check_storage(bus, name) for name in ("engine", "lobby")),
        )
        self._has_been_ready = True


async def _check_storage(bus: Bus, service: str) -> None:
    troubles = await troubles_of(bus, service, timeout=_PROBE_SECONDS) or ()
    if causes := [trouble["text"] for trouble in troubles if trouble["kind"] in ("storage", "stuck")]:
        # The causes are not passed on as they are: they name paths on the server, and anyone may call this route.
        raise refusal_for(" ".join(causes))


@get("/healthz", summary="200 while this edge runs")
async def alive() -> Response[dict[str, str]]:
    return json_response({"status": "ok"})


@get("/readyz", summary="200 once a game can be played")
async def ready(bus: NamedDependency[Bus], readiness: NamedDependency[Readiness]) -> Response[dict[str, str]]:
    await readiness.check(bus)
    return json_response({"status": "ready"})


@get("/metrics", summary="Prometheus metrics of every process", media_type=_PROMETHEUS_TEXT, guards=[EXPENSIVE])
async def all_metrics(request: HttpRequest, bus: NamedDependency[Bus]) -> Response[bytes]:
    # Operators block this path at their proxy, so no other spelling of it, such as /metrics/, may get the answer.
    if request.scope["raw_path"] != b"/metrics":
        return Redirect(f"{relative_root(request)}metrics", media_type="text/plain")
    return Response(await metrics.gather(bus), media_type=_PROMETHEUS_TEXT)


ROUTES = [alive, ready, all_metrics]
