"""Which sites' pages may use this server: its own, and those in FACEDOWN_ORIGINS."""

from typing import Any
from urllib.parse import urlsplit

from litestar.config.cors import CORSConfig
from litestar.connection import ASGIConnection

from facedown.protocol.errors import Refused
from facedown.protocol.logins import USER_HEADER

Connection = ASGIConnection[Any, Any, Any, Any]

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


def listed_origins(setting: str) -> set[str]:
    """A browser leaves out a default port, so an origin that has one is listed without it too."""
    origins = {each.strip().rstrip("/").lower() for each in setting.split(",")} - {""}
    return origins | {each.removesuffix(_DEFAULT_PORTS.get(each.partition(":")[0], "")) for each in origins}


def cors_for(origins: set[str]) -> CORSConfig:
    """A listed page may send the cookie, as it may when it opens a socket."""
    return CORSConfig(
        allow_origins=sorted(origins),
        allow_methods=["GET", "HEAD", "POST", "PATCH", "DELETE"],
        allow_headers=["Authorization", "Content-Type", USER_HEADER],
        allow_credentials=True,
        expose_headers=["Content-Disposition", "Retry-After"],
    )


def check_origin(connection: Connection) -> None:
    """A browser sends our cookie along with another site's request, but also says whose request it is."""
    origin, site = connection.headers.get("origin"), connection.headers.get("sec-fetch-site")
    if origin is None and site in ("cross-site", "same-site"):
        origin = "null"
    if origin is None or is_listed(connection, origin) or is_own(connection, origin):
        return
    if site in ("cross-site", "same-site"):
        raise Refused("Pages from that origin may not use this server; see FACEDOWN_ORIGINS.", "FORBIDDEN")
    # Over plain HTTP, a browser does not say whether the page is our own.
    otherwise = "" if site == "same-origin" else " Another site's page must be in FACEDOWN_ORIGINS."
    raise Refused(f"This page is at {origin[:100]}, {host_advice(connection)}{otherwise}", "FORBIDDEN")


def host_advice(connection: Connection) -> str:
    """The second half of a sentence that names the address which the client used."""
    host = connection.headers.get("host", "")[:100]
    return f"but the server was addressed as {host}. A proxy in front of it must keep the Host header."


def is_listed(connection: Connection, origin: str) -> bool:
    return origin.lower() in connection.app.state.origins


def is_own(connection: Connection, origin: str) -> bool:
    """The scheme is left out, since a proxy may have taken the TLS off."""
    try:
        return urlsplit(origin).netloc.lower() == connection.headers.get("host", "").lower()
    except ValueError:
        return False
