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
from facedown_server.lobby.shared_reads import SharedReads
from facedown_server.stores.chat import STREAM, ChatStore, StoredChat, as_shown, with_new_names
from facedown_server.stores.documents import Documents
from facedown_server.stores.optional_stream import OptionalStream
from facedown_server.stores.renames import Rename

_MUTED = "An admin has muted you."


class Talk:
    def __init__(self, bus: Bus, accounts: Accounts, renames: Documents[Rename]) -> None:
        self._renames = SharedReads(renames.all)
        self._bus = bus
        self._accounts = accounts
        self.store = ChatStore(bus)
        self.stream = OptionalStream(bus, STREAM, "talk", self.store.create)

    async def history(self, request: ViewRequest) -> Chat:
        channels = [each["shown"] for each in (await talk_access(self._bus, request))["channels"]]
        await self.stream.require()
        messages = await self.store.history(request["game"], [each["name"] for each in channels])
        if request["user"] and (reader := await self._accounts.find(request["user"])):
            messages = [each for each in messages if each["user"]["id"] not in reader.blocked or "by_bot" in each]
            if reader.muted:
                channels = [{**each, "can_write": False, "reason": _MUTED} for each in channels]
        renames = await self._renames.read() if messages else {}
        return {"messages": [as_shown(each, renames) for each in messages], "channels": channels}

    async def message(self, game_id: str, message_id: str) -> ChatMessage | None:
        await self.stream.require()
        stored = await self.store.with_id(game_id, message_id)
        return stored and as_shown(stored, await self._renames.read())

    async def all_of(self, user_id: str) -> list[tuple[str, ChatMessage]]:
        """Each message with its game's id."""
        await self.stream.require()
        renames = await self._renames.read()
        return [(game_id, as_shown(each, renames)) for game_id, each in await self.store.said_by(user_id)]

    async def remove_all_of(self, user_id: str) -> None:
        await self.stream.require()
        await self.store.remove_all_of(user_id)

    async def say(self, request: SayRequest) -> ChatMessage:
        game_id, user = request["game"], request["user"]
        await self.stream.require()
        # A repeat succeeds even if the channel has closed since.
        if earlier := await self.store.find(game_id, user["id"], request["id"]):
            return as_shown(earlier, await self._renames.read())
        if (speaker := await self._accounts.require(user["id"])).muted:
            raise Refused(_MUTED, "FORBIDDEN")
        access = await talk_access(self._bus, {"game": game_id, "user": user["id"]})
        channel = next((each for each in access["channels"] if each["shown"]["name"] == request["channel"]), None)
        if channel is None:
            raise Refused("You have no such channel at this table.", "FORBIDDEN")
        if not channel["shown"]["can_write"]:
            raise Refused(channel["shown"]["reason"], "FORBIDDEN")
        # A seat keeps the name under which it was taken, so a player cannot rename themselves to speak as another.
        message = _message(request, access["seated_as"] or user, access["seat"])
        message["opened_at"] = access.get("opened_at", message["at"])
        return await self._store_and_show(request, message, _without(channel["readers"], speaker.blocked_by))

    async def say_for_bot(self, request: BotSayRequest) -> None:
        await self.stream.require()
        message = _message(request, request["user"], request["seat"])
        message["opened_at"], message["about"] = request.get("opened_at", message["at"]), request.get("about", [])
        if not request["user"]["id"].startswith(BOT_PREFIX):
            message["by_bot"] = True
        await self._store_and_show(request, message, request["readers"])

    async def _store_and_show(self, request: SayRequest, message: StoredChat, readers: Readers) -> ChatMessage:
        game_id, renames = request["game"], await self._renames.read()
        if await self.store.append(game_id, with_new_names(message, renames), request["id"]):
            shown = as_shown(message, renames)
            notices.SAID.announce(self._bus, {"message": shown, "readers": readers}, notices.said_in(game_id))
            return shown
        if earlier := await self.store.find(game_id, request["user"]["id"], request["id"]):
            return as_shown(earlier, renames)
        raise unavailable()


def _without(readers: Readers, users: list[str]) -> Readers:
    return {
        "users": [user for user in readers["users"] if user not in users],
        "others": readers["others"],
        "barred": [*readers["barred"], *users],
    }


def _message(request: SayRequest, user: User, seat: int | None) -> StoredChat:
    # The id is random. One that followed from the sender's own ids could show, by a gap, that they wrote elsewhere.
    return {
        "id": secrets.token_hex(8),
        "at": moment(time.time()),
        "user": user,
        "seat": seat,
        "channel": request["channel"],
        "text": request["text"],
    }
