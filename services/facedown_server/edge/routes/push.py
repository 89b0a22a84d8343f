"""The routes by which a device asks for Web Push."""

from litestar import Response, delete, get, post
from litestar.di import NamedDependency

from facedown.protocol.notices import PushKey, PushSubscription
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.edge.checks.costs import Cost
from facedown_server.edge.checks.logins import Caller
from facedown_server.edge.checks.validation import HttpRequest
from facedown_server.edge.responses import json_response


@get("/push/key", summary="The key with which a browser subscribes to this server's pushes")
async def push_key(bus: NamedDependency[Bus]) -> Response[PushKey]:
    return json_response(await lobby_calls.PUSH_KEY.call_encoded(bus, {}))


@post("/me/push", status_code=204, summary="Push my notices to this device", guards=[Cost("commands")])
async def subscribe(
    request: HttpRequest, bus: NamedDependency[Bus], caller: NamedDependency[Caller], data: PushSubscription
) -> None:
    subscription: lobby_calls.Subscription = {
        "endpoint": data.endpoint,
        "p256dh": data.keys.p256dh,
        "auth": data.keys.auth,
        "site": (request.url.hostname or "localhost")[:255],
    }
    await lobby_calls.SUBSCRIBE.call(bus, {"login": caller.login, "subscription": subscription})


@delete("/me/push", summary="Push nothing more to this device", guards=[Cost("commands")])
async def unsubscribe(bus: NamedDependency[Bus], caller: NamedDependency[Caller]) -> None:
    await lobby_calls.SUBSCRIBE.call(bus, {"login": caller.login, "subscription": None})


ROUTES = [push_key, subscribe, unsubscribe]
