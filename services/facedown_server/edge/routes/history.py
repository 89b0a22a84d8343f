"""A viewer's past updates. The log service has them, but only the engine knows what is legal now."""

from contextlib import suppress

from facedown.protocol import messages
from facedown.protocol.errors import Refused
from facedown.protocol.views import Snapshot
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus
from facedown_server.bus.games import ARCHIVE_TIMEOUT


async def updates_after(bus: Bus, call: calls.UpdatesCall) -> messages.History:
    page: messages.History = await bus.call(calls.archive("updates"), call, ARCHIVE_TIMEOUT)
    newest = page["updates"][-1] if page["updates"] else page["base"]
    if "view" not in call and page["next"] is None and page["base"]["you"]["seat"] in newest["active"]:
        with suppress(Refused):
            view: calls.ViewCall = {"game": call["game"], "user": call["user"]}
            now: Snapshot = await bus.call(calls.engine("view", call["game"]), view)
            if (now["stream"], now["version"]) == (page["base"]["stream"], newest["version"]):
                newest["legal"] = now["legal"]
    return page
