"""The routes for a user's devices."""

from litestar import Response, delete, get, post
from litestar.di import NamedDependency
from litestar.params import FromPath

from facedown.protocol.logins import DeviceLink, Devices, Proof
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.edge.checks.costs import Cost
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.checks.origins import check_signed_origin, is_listed
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.responses import json_response, refusals

# The first match counts, because a browser's User-Agent also names the browsers that it descends from.
_BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Mac OS": "Mac",
    "Linux": "Linux",
}


@get("/devices", summary="My devices", guards=[Cost("commands")])
async def devices(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[Devices]:
    return json_response(await lobby_calls.DEVICES.call(bus, {"login": caller.login}))


@post(
    "/devices/key",
    status_code=204,
    summary="Give this device a key, in place of any that it has",
    guards=[Cost("logins")],
)
async def add_key(
    request: HttpRequest, bus: NamedDependency[Bus], caller: NamedDependency[Caller], data: Proof
) -> None:
    await lobby_calls.ADD_KEY.call(bus, {**key_proof(request, data, caller.user["id"]), "login": caller.login})


@post(
    "/devices/link",
    status_code=200,
    summary="Make a link that adds a device, in place of this device's last",
    guards=[Cost("commands")],
)
async def make_link(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> Response[DeviceLink]:
    return json_response(await lobby_calls.MAKE_LINK.call(bus, {"login": caller.login}))


@delete(
    "/devices/{device_id:str}",
    summary="Revoke a device, with its key, tokens and link",
    guards=[Cost("commands")],
    responses=refusals(404),
)
async def revoke(bus: NamedDependency[Bus], caller: NamedDependency[Caller], device_id: FromPath[str]) -> None:
    await lobby_calls.LOG_OUT.call(bus, {"login": caller.login, "device": device_id})


def key_proof(request: HttpRequest, proof: Proof, user_id: str) -> lobby_calls.KeyProof:
    """The proof as the lobby takes it. The lobby checks the signature, but only the edge can check the origin."""
    check_signed_origin(request, proof.origin)
    return {
        "user": user_id,
        "key": proof.key,
        "origin": proof.origin,
        "origin_is_listed": is_listed(request, proof.origin),
        "challenge": proof.challenge,
        "signature": proof.signature,
    }


def device_label(request: HttpRequest) -> str:
    """A label such as "Firefox on Linux", which tells a user's devices apart. The User-Agent itself is not kept."""
    agent = request.headers.get("user-agent", "")
    browser, system = (
        next((name for mark, name in names.items() if mark in agent), None) for names in (_BROWSERS, _SYSTEMS)
    )
    return f"{browser} on {system}" if browser and system else browser or "A program"


ROUTES = [devices, add_key, make_link, revoke]
