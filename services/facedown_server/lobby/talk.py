"""Talk: asking the game who may read and write, storing a message, and only then showing it."""

import secrets
import time

import nats.errors
import structlog

from facedown.protocol.chat import Chat, ChatMessage, Readers
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown.protocol.views import BOT_PREFIX, User
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import notices
from facedown_server.contracts.engine_calls import ViewRequest
from facedown_server.contracts.games import talk_access
from facedown_server.contracts.lobby_calls import BotSayRequest, SayRequest
from facedown_server.stores.chat import STREAM, ChatStore

log = structlog.get_logger()


class Talk:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._store = ChatStore(bus)
        self._has_stream = False
        self._has_warned = False

    async def require_stream(self) -> None:
        """The lobby starts without waiting for this, so that games go on where NATS allows it no such stream."""
        if self._has_stream:
            return
        try:
            await self._store.create()
        except nats.errors.Error as error:
            if not self._has_warned:
                self._has_warned = True
                log.warning("talk is unavailable, as NATS has not made its stream", stream=STREAM, error=str(error))
            raise unavailable() from None
        self._has_stream = True
        self._bus.storage.writes_to(STREAM)

    async def history(self, request: ViewRequest) -> Chat:
        channels = [each["shown"] for each in (await talk_access(self._bus, request))["channels"]]
        await self.require_stream()
        messages = await self._store.history(request["game"], [each["name"] for each in channels])
        return {"messages": messages, "channels": channels}

    async def say(self, request: SayRequest) -> ChatMessage:
        game_id, user = request["game"], request["user"]
        await self.require_stream()
        # A repeat succeeds even if the channel has closed since.
        if earlier := await self._store.find(game_id, user["id"], request["id"]):
            return earlier
        access = await talk_access(self._bus, {"game": game_id, "user": user["id"]})
        channel = next((each for each in access["channels"] if each["shown"]["name"] == request["channel"]), None)
        if channel is None:
            raise Refused("You have no such channel at this table.", "FORBIDDEN")
        if not channel["shown"]["can_write"]:
            raise Refused(channel["shown"]["reason"], "FORBIDDEN")
        # A seat keeps the name under which it was taken, so a player cannot rename themselves to speak as another.
        message = _message(request, access["seated_as"] or user, access["seat"])
        return await self._store_and_show(request, message, channel["readers"])

    async def say_for_bot(self, request: BotSayRequest) -> None:
        await self.require_stream()
        message = _message(request, request["user"], request["seat"])
        if not request["user"]["id"].startswith(BOT_PREFIX):
            message["by_bot"] = True
        await self._store_and_show(request, message, request["readers"])

    async def _store_and_show(self, request: SayRequest, message: ChatMessage, readers: Readers) -> ChatMessage:
        game_id = request["game"]
        if await self._store.append(game_id, message, request["id"]):
            said: notices.Said = {"message": message, "readers": readers}
            notices.SAID.announce(self._bus, said, notices.said_in(game_id))
            return message
        if earlier := await self._store.find(game_id, request["user"]["id"], request["id"]):
            return earlier
        raise unavailable()


def _message(request: SayRequest, user: User, seat: int | None) -> ChatMessage:
    # The id is random. One that followed from the sender's own ids could show, by a gap, that they wrote elsewhere.
    return {
        "id": secrets.token_hex(8),
        "at": moment(time.time()),
        "user": user,
        "seat": seat,
        "channel": request["channel"],
        "text": request["text"],
    }
