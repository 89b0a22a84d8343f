"""The stream of results, for outside services."""

from nats.js.api import StreamConfig
from pydantic_core import to_json

from facedown.protocol import subjects
from facedown.protocol.views import Summary
from facedown_server.bus.connection import Bus

_KEEP_SECONDS = 7 * 86400


class Results:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def create(self) -> None:
        config = StreamConfig(name=subjects.RESULTS_STREAM, subjects=[subjects.results("*")], max_age=_KEEP_SECONDS)
        await self._bus.create_stream(config)

    async def publish(self, game: Summary) -> None:
        await self._bus.js.publish(subjects.results(game["kind"]), to_json(game), headers={"Nats-Msg-Id": game["id"]})
