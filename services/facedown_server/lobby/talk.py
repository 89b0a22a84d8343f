"""Talk: asking the game who may read and write, storing a message, and only then showing it."""

import secrets
import time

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
from facedown_server.lobby.accounts.store import Accounts
from facedown_server.lobby.optional_stream import OptionalStream
from facedown_server.stores.chat import STREAM, ChatStore


class Talk:
    def __init__(self, bus: Bus, accounts: Accounts) -> None:
        self._bus = bus
        self._accounts = accounts
        self._store = ChatStore(bus)
        self.stream = OptionalStream(bus, STREAM, "talk", self._store.create)

    async def history(self, request: ViewRequest) -> Chat:
        channels = [each["shown"] for each in (await talk_access(self._bus, request))["channels"]]
        await self.stream.require()
        messages = await self._store.history(request["game"], [each["name"] for each in channels])
        if request["user"] and (reader := await self._accounts.find(request["user"])) and reader.blocked:
            messages = [each for each in messages if each["user"]["id"] not in reader.blocked or "by_bot" in each]
        return {"messages": messages, "channels": channels}

    async def say(self, request: SayRequest) -> ChatMessage:
        game_id, user = request["game"], request["user"]
        await self.stream.require()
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
        readers = _without(channel["readers"], (await self._accounts.require(user["id"])).blocked_by)
        return await self._store_and_show(request, message, readers)

    async def say_for_bot(self, request: BotSayRequest) -> None:
        await self.stream.require()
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


def _without(readers: Readers, users: list[str]) -> Readers:
    return {
        "users": [user for user in readers["users"] if user not in users],
        "others": readers["others"],
        "barred": [*readers["barred"], *users],
    }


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
