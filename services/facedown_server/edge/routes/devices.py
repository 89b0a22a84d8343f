"""The routes for a user's devices."""

from typing import Any

from litestar import Response, delete, get, post
from litestar.params import FromPath

from facedown.protocol.errors import Refused
from facedown.protocol.logins import DeviceLink, Devices, Proof
from facedown_server.bus.calls import Call
from facedown_server.contracts import lobby_calls
from facedown_server.edge.checks.logins import address, required_caller
from facedown_server.edge.checks.origins import host_advice, is_listed, is_own
from facedown_server.edge.checks.validation import JsonRequest, json_response

# In order, since browsers also name the ones that they descend from.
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


@get("/devices", summary="My devices")
async def devices(request: JsonRequest) -> Response[Devices]:
    return json_response(await ask_as_caller(request, lobby_calls.DEVICES))


@post("/devices/key", status_code=204, summary="Give this device a key, in place of any that it has")
async def add_key(request: JsonRequest, data: Proof) -> None:
    request.app.state.limits.login(address(request))
    caller = await required_caller(request)
    call = proof_call(request, data, caller.user["id"])
    await lobby_calls.ADD_KEY.call(request.app.state.bus, {**call, "login": caller.login})


@post("/devices/link", status_code=200, summary="Make a link that adds a device, in place of this device's last")
async def make_link(request: JsonRequest) -> Response[DeviceLink]:
    return json_response(await ask_as_caller(request, lobby_calls.MAKE_LINK))


@delete("/devices/{device_id:str}", summary="Revoke a device, with its key, tokens and link")
async def revoke(request: JsonRequest, device_id: FromPath[str]) -> None:
    await ask_as_caller(request, lobby_calls.LOG_OUT, device=device_id)


async def ask_as_caller(request: JsonRequest, call: Call[Any, Any], **fields: str) -> Any:
    caller = await required_caller(request)
    request.app.state.limits.command(caller.user["id"])
    return await call.call(request.app.state.bus, {"login": caller.login, **fields})


def proof_call(request: JsonRequest, proof: Proof, user_id: str) -> lobby_calls.KeyProof:
    listed = is_listed(request, proof.origin)
    if not (listed or is_own(request, proof.origin)):
        mismatch = f"That was signed for {proof.origin}, {host_advice(request)}"
        raise Refused(f"{mismatch} Any other address must be in FACEDOWN_ORIGINS.", "FORBIDDEN")
    return {
        "user": user_id,
        "key": proof.key,
        "origin": proof.origin,
        "origin_is_listed": listed,
        "challenge": proof.challenge,
        "signature": proof.signature,
    }


def label_of(request: JsonRequest) -> str:
    """Enough to tell one's devices apart. The header itself is not kept."""
    agent = request.headers.get("user-agent", "")
    browser, system = (
        next((name for mark, name in names.items() if mark in agent), None) for names in (_BROWSERS, _SYSTEMS)
    )
    return f"{browser} on {system}" if browser and system else browser or "A program"


ROUTES = [devices, add_key, make_link, revoke]
