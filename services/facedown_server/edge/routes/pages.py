"""The web app's page and files."""

from html import escape

from litestar import Response, get
from litestar.datastructures import CacheControlHeader
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.params import FromPath
from litestar.response import File
from litestar.static_files import create_static_files_router
from litestar.types import ControllerRouterHandler
from pydantic_core import from_json, to_json

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.edge.bundle import INDEX, STATIC
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.context import Connection, context_of
from facedown_server.edge.previews import game_preview, preview_tags
from facedown_server.edge.responses import relative_root

_MEDIA_TYPES = {".js": "text/javascript"}
_PAGES = [
    *("/", "/lobby", "/games", "/people", "/user/{user_id:str}"),
    *("/admin", "/standings", "/tournaments", "/tournament/{tournament_id:str}"),
]


@get(_PAGES, include_in_schema=False)
async def app_page(request: HttpRequest) -> Response[str]:
    return web_app(request)


@get("/game/{game_id:str}", include_in_schema=False)
async def game_page(request: HttpRequest, bus: NamedDependency[Bus], game_id: FromPath[str]) -> Response[str]:
    site = context_of(request).site
    # A browser says this when its user has followed a link or typed the address. A chat app's fetch does not.
    is_for_a_person = request.headers.get("sec-fetch-user") == "?1"
    wording = {} if site["members_only"] else await game_preview(bus, game_id, is_for_a_person=is_for_a_person)
    return web_app(request, head=preview_tags(site, wording))


def web_app(request: Connection, status: int = 200, head: str = "") -> Response[str]:
    """The app's one page. It is built with links such as `./assets/…`, which are rewritten for a deeper path."""
    try:
        page = INDEX.read_text(encoding="utf-8").replace('="./', f'="{relative_root(request)}')
    except FileNotFoundError:
        raise Refused("The web app has not been built. Run `make run`.", "UNAVAILABLE") from None
    site = context_of(request).site
    head += f'<meta name="facedown-site" content="{escape(to_json(site).decode())}">'
    page = page.replace("<title>Facedown</title>", f"<title>{escape(site['name'])}</title>{head}", 1)
    return Response(page, status_code=status, media_type="text/html", headers={"Cache-Control": "no-cache"})


@get("/manifest.webmanifest", include_in_schema=False)
async def manifest(request: HttpRequest) -> Response[bytes]:
    """A phone's home screen shows the site's own name."""
    name = context_of(request).site["name"]
    content = from_json((STATIC / "manifest.webmanifest").read_bytes()) | {"name": name, "short_name": name}
    return Response(to_json(content), media_type="application/manifest+json", headers={"Cache-Control": "no-cache"})


@get("/{name:str}", include_in_schema=False)
async def top_level_file(name: FromPath[str]) -> File:
    for path in STATIC.glob("*.*"):
        if path.name == name:
            # These keep their names across upgrades, and a stale service worker would go on running.
            media_type, headers = _MEDIA_TYPES.get(path.suffix), {"Cache-Control": "no-cache"}
            return File(path, filename=name, content_disposition_type="inline", media_type=media_type, headers=headers)
    raise NotFoundException


_FOR_EVER = CacheControlHeader(public=True, max_age=365 * 86400, immutable=True)
_assets = create_static_files_router("/assets", [STATIC / "assets"], cache_control=_FOR_EVER)

ROUTES: list[ControllerRouterHandler] = [app_page, game_page, manifest, top_level_file, _assets]
