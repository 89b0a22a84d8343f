"""A viewer's past updates. The log service has them, but only the engine knows what is legal now."""

from contextlib import suppress

from facedown.protocol import messages
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls, log_calls


async def updates_after(bus: Bus, call: log_calls.UpdatesRequest) -> messages.History:
    page = await log_calls.UPDATES.call(bus, call)
    newest = page["updates"][-1] if page["updates"] else page["base"]
    if "view" not in call and page["next"] is None and page["base"]["you"]["seat"] in newest["active"]:
        with suppress(Refused):
            view: engine_calls.ViewRequest = {"game": call["game"], "user": call["user"]}
            now = await engine_calls.VIEW.call(bus, view)
            if (now["stream"], now["version"]) == (page["base"]["stream"], newest["version"]):
                newest["legal"] = now["legal"]
    return page
