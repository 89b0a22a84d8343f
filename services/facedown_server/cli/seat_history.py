"""All the events that one viewer of a game has been sent, for a bot or a language model that plays from them."""

from facedown.client import Client
from facedown.protocol.events import Event
from facedown.protocol.messages import GameMessage
from facedown.protocol.views import Snapshot


class SeatHistory:
    """The events come over the socket, to `hear`, and from the server's history after any gap."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._stream = ""
        self._updates: dict[int, list[Event]] = {}

    def hear(self, message: GameMessage) -> None:
        if message["type"] == "update":
            self._updates[message["version"]] = message["events"]
        elif message["type"] == "snapshot" and message["stream"] != self._stream:
            self._stream, self._updates = message["stream"], {}

    async def up_to(self, view: Snapshot) -> list[Event]:
        # Each stream counts its own versions, so the events of one must not fill the gaps of another.
        updates = self._updates if view["stream"] == self._stream else {}
        versions = range(1, view["version"] + 1)
        if gap := next((version for version in versions if version not in updates), None):
            async for update in self._client.updates(view["id"], gap - 1):
                updates[update["version"]] = update["events"]
        return [event for version in versions for event in updates.get(version, ())]
