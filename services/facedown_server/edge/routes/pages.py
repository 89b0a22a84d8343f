"""The web app's files, and the probes."""

from pathlib import Path

from litestar import Response, get
from litestar.datastructures import CacheControlHeader
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.response import File, Redirect
from litestar.static_files import create_static_files_router

from facedown.protocol.errors import Refused
from facedown_server.edge.checks.gate import costly
from facedown_server.edge.checks.validation import JsonRequest, json_response, way_to_top
from facedown_server.edge.routes.readiness import require_ready
from facedown_server.runtime import metrics

STATIC = Path(__file__).parents[1] / "static"
INDEX = STATIC / "index.html"


@get(["/", "/lobby", "/games", "/game/{game_id:str}"], include_in_schema=False)
async def app_page(request: JsonRequest) -> Response[str]:
    return web_app(request)


def web_app(request: JsonRequest, status: int = 200) -> Response[str]:
    """The page is built to name its files as `./assets/…`, which is right only at the top."""
    try:
        page = INDEX.read_text(encoding="utf-8").replace('="./', f'="{way_to_top(request)}')
    except FileNotFoundError:
        raise Refused("The web app has not been built. Run `make run`.", "UNAVAILABLE") from None
    return Response(page, status_code=status, media_type="text/html", headers={"Cache-Control": "no-cache"})


@get("/{name:str}", include_in_schema=False)
async def top_level_file(name: FromPath[str]) -> File:
    for path in STATIC.glob("*.*"):
        if path.name == name:
            return File(path, filename=name, content_disposition_type="inline")
    raise NotFoundException


@get("/healthz", summary="200 while this edge runs")
async def alive() -> Response[dict[str, str]]:
    return json_response({"status": "ok"})


@get("/readyz", summary="200 once a game can be played")
async def ready(request: JsonRequest) -> Response[dict[str, str]]:
    await require_ready(request.app.state.bus, was_ready=bool(request.app.state.get("was_ready")))
    request.app.state.was_ready = True
    return json_response({"status": "ready"})


@get("/metrics", summary="Prometheus metrics of every process", media_type="text/plain", guards=[costly])
async def all_metrics(request: JsonRequest) -> Response[bytes]:
    # Operators block this path at their proxy, so no other spelling of it, such as /metrics/, may get the answer.
    if request.scope["raw_path"] != b"/metrics":
        return Redirect(f"{way_to_top(request)}metrics")
    return Response(await metrics.gather(request.app.state.bus), media_type="text/plain; version=0.0.4")


_FOR_EVER = CacheControlHeader(public=True, max_age=365 * 86400, immutable=True)
_assets = create_static_files_router("/assets", [STATIC / "assets"], cache_control=_FOR_EVER)

ROUTES = [app_page, top_level_file, alive, ready, all_metrics, _assets]
