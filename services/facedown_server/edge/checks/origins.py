"""Which sites' pages may use this server: its own, and those in FACEDOWN_ORIGINS."""

from urllib.parse import urlsplit

from litestar.config.cors import CORSConfig
from litestar.handlers import BaseRouteHandler

from facedown.protocol.errors import Refused
from facedown.protocol.logins import USER_HEADER
from facedown_server.edge.context import Connection, context_of

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def listed_origins(setting: str) -> set[str]:
    """Reads FACEDOWN_ORIGINS. A browser leaves out a default port, so an origin with one is also listed without."""
    origins = {each.strip().rstrip("/").lower() for each in setting.split(",")} - {""}
    return origins | {each.removesuffix(_DEFAULT_PORTS.get(each.partition(":")[0], "")) for each in origins}


def cors_for(origins: set[str]) -> CORSConfig:
    """Lets the listed sites' pages read our answers, and send the cookie as they can when they open a socket."""
    return CORSConfig(
        allow_origins=sorted(origins),
        allow_methods=["GET", "HEAD", "POST", "PATCH", "DELETE"],
        allow_headers=["Authorization", "Content-Type", USER_HEADER],
        allow_credentials=True,
        expose_headers=["Content-Disposition", "Retry-After"],
    )


async def check_origin(connection: Connection, _: BaseRouteHandler) -> None:
    """A guard against another site's page opening a socket, or changing something, with the user's cookie."""
    if connection.scope.get("method") == "GET":
        return
    origin, site = connection.headers.get("origin"), connection.headers.get("sec-fetch-site")
    if origin is None and site in ("cross-site", "same-site"):
        origin = "null"
    if origin is None or is_listed(connection, origin) or _is_own(connection, origin):
        return
    if site in ("cross-site", "same-site"):
        raise Refused("Pages from that origin may not use this server; see FACEDOWN_ORIGINS.", "FORBIDDEN")
    # Over plain HTTP, a browser does not say whether the page is our own.
    otherwise = "" if site == "same-origin" else " Another site's page must be in FACEDOWN_ORIGINS."
    raise Refused(f"This page is at {origin[:100]}, {_host_advice(connection)}{otherwise}", "FORBIDDEN")


def check_signed_origin(connection: Connection, origin: str) -> None:
    """Refuses a signature that was made for another server, which could otherwise use it here."""
    if not (is_listed(connection, origin) or _is_own(connection, origin)):
        mismatch = f"That was signed for {origin}, {_host_advice(connection)}"
        raise Refused(f"{mismatch} Any other address must be in FACEDOWN_ORIGINS.", "FORBIDDEN")


def _host_advice(connection: Connection) -> str:
    """The second half of a sentence that names the address which the client used."""
    host = connection.headers.get("host", "")[:100]
    return f"but the server was addressed as {host}. A proxy in front of it must keep the Host header."


def is_listed(connection: Connection, origin: str) -> bool:
    return origin.lower() in context_of(connection).origins


def _is_own(connection: Connection, origin: str) -> bool:
    """Whether the origin is this server. The scheme is ignored, since a proxy may have ended the TLS."""
    try:
        return urlsplit(origin).netloc.lower() == connection.headers.get("host", "").lower()
    except ValueError:
        return False
