"""The routes for operators' tools: liveness, readiness and metrics."""

import asyncio
import hmac

from litestar import Response, get
from litestar.di import NamedDependency
from litestar.handlers import BaseRouteHandler
from litestar.response import Redirect

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.storage import refusal_for
from facedown_server.contracts import lobby_calls
from facedown_server.edge.checks.costs import EXPENSIVE
from facedown_server.edge.checks.door import OPEN_TO_ALL
from facedown_server.edge.checks.logins import explicit_token
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.context import Connection, context_of
from facedown_server.edge.responses import json_response, refusals, relative_root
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


@get("/healthz", summary="200 while this edge runs", opt=OPEN_TO_ALL)
async def alive() -> Response[dict[str, str]]:
    return json_response({"status": "ok"})


@get("/readyz", summary="200 once a game can be played", opt=OPEN_TO_ALL)
async def ready(bus: NamedDependency[Bus], readiness: NamedDependency[Readiness]) -> Response[dict[str, str]]:
    await readiness.check(bus)
    return json_response({"status": "ready"})


async def _require_metrics_token(connection: Connection, _: BaseRouteHandler) -> None:
    """No login will do. On a quiet server, the processes' figures could tell a player that a secret turn was taken."""
    context = context_of(connection)
    if context.metrics_token or context.site["members_only"]:
        sent, wanted = explicit_token(connection) or "", context.metrics_token
        if not (wanted and hmac.compare_digest(sent.encode(), wanted.encode())):
            raise Refused("The metrics need FACEDOWN_METRICS_TOKEN, sent as a bearer token.", "UNAUTHENTICATED")


@get(
    "/metrics",
    summary="Prometheus metrics of every process",
    media_type=_PROMETHEUS_TEXT,
    guards=[EXPENSIVE, _require_metrics_token],
    responses=refusals(401),
    opt=OPEN_TO_ALL,
)
async def all_metrics(request: HttpRequest, bus: NamedDependency[Bus]) -> Response[bytes]:
    # Operators block this path at their proxy, so no other spelling of it, such as /metrics/, may get the answer.
    if request.scope["raw_path"] != b"/metrics":
        return Redirect(f"{relative_root(request)}metrics", media_type="text/plain")
    return Response(await metrics.gather(bus), media_type=_PROMETHEUS_TEXT)


ROUTES = [alive, ready, all_metrics]
