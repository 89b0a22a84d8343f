"""The stream of results, for outside services."""

from nats.js.api import StreamConfig
from pydantic_core import from_json, to_json

from facedown.protocol import subjects
from facedown.protocol.views import Summary
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.stores.renames import Renames, renamed_json
from facedown_server.stores.streams import get_message

_KEEP_SECONDS = 7 * 86400
_RESULTS_A_BATCH = 2000


class Results:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def create(self) -> None:
        config = StreamConfig(name=subjects.RESULTS_STREAM, subjects=[subjects.results("*")], max_age=_KEEP_SECONDS)
        await self._bus.create_stream(config)

    async def publish(self, game: Summary) -> None:
        await self._bus.js.publish(subjects.results(game["kind"]), to_json(game), headers={"Nats-Msg-Id": game["id"]})

    async def rename(self, renames: Renames, after: int) -> int | None:
        """Sends again each result that has an old name, and erases the first copy. Subscribers expect repeats.

        It reads one batch past the sequence number `after`, and returns the last number, or None at the stream's end.
        """
        for _ in range(_RESULTS_A_BATCH):
            request = {"seq": after + 1, "next_by_subj": subjects.results("*")}
            if (stored := await get_message(self._bus, subjects.RESULTS_STREAM, request)) is None:
                return None
            after, game = stored.sequence, from_json(stored.data)
            if (changed := renamed_json(stored.data, renames, game["created_at"])) != stored.data:
                await self._bus.js.publish(stored.subject, changed, headers={"Nats-Msg-Id": f"{game['id']}/{after}"})
                reply = await self._bus.ask_nats(f"$JS.API.STREAM.MSG.DELETE.{subjects.RESULTS_STREAM}", {"seq": after})
                if "error" in reply:
                    raise unavailable()
        return after
