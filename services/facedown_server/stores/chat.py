"""The stream of talk. It has every channel's messages, so only the lobby and the operator may use it.

A message's subject is `facedown.chat.<game>.<channel>.<user>.<key>`. One purge can therefore remove a message, a
game's talk, or all that a user has said.
"""

import hashlib
import re
import time
from typing import NotRequired, cast

from msgspec.json import decode, encode
from nats.js.api import StreamConfig

from facedown.protocol.chat import CHANNEL_NAME, MAX_HISTORY, ChatMessage
from facedown.protocol.moments import moment, seconds_between
from facedown.protocol.views import User
from facedown_server.bus.connection import Bus
from facedown_server.contracts.game_ids import GAME_ID
from facedown_server.stores.renames import Renames, renamed
from facedown_server.stores.streams import EXPECTED_SEQUENCE, StoredMessage, append_if, get_message, purge, scan

STREAM = "FACEDOWN_CHAT"
KEPT_SECONDS = 30 * 86400
MOST_MESSAGES = 250_000
"""Past this many in all games together, the oldest make room."""

_PREFIX = "facedown.chat."
ALL_SUBJECTS = _PREFIX + ">"
SUBJECT = re.compile(rf"{re.escape(_PREFIX)}{GAME_ID}\.{CHANNEL_NAME}\.[-\w]+\.[0-9a-f]+", re.ASCII)
_TRIM_EVERY = 50


class StoredChat(ChatMessage):
    """`opened_at` is its game's, by which a rename applies or not. A bot's message is `about` those whom it names."""

    opened_at: NotRequired[str]
    about: NotRequired[list[User]]


class ChatStore:
    """`sent_id` is the id under which a user sent a message. It is known only to that user."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def create(self) -> None:
        config = StreamConfig(
            name=STREAM,
            subjects=[ALL_SUBJECTS],
            allow_direct=True,
            max_age=KEPT_SECONDS,
            max_msgs=MOST_MESSAGES,
            allow_msg_ttl=True,
        )
        await self._bus.create_stream(config)

    async def append(self, game_id: str, message: StoredChat, sent_id: str) -> bool:
        """Returns False, and stores nothing, if the user has a message with this id in any channel of the game."""
        user_id = message["user"]["id"]
        headers = {EXPECTED_SEQUENCE: "0", f"{EXPECTED_SEQUENCE}-Subject": _subject(game_id, "*", user_id, sent_id)}
        subject = _subject(game_id, message["channel"], user_id, sent_id)
        if (sequence := await append_if(self._bus, STREAM, subject, encode(message), headers)) is None:
            return False
        # A purge costs far more than a write. This way a channel is trimmed as often as it is written to, on average.
        if sequence % _TRIM_EVERY == 0:
            trim = {"filter": _channel(game_id, message["channel"]), "keep": MAX_HISTORY}
            self._bus.spawn(self._bus.ask_nats(f"$JS.API.STREAM.PURGE.{STREAM}", trim))
        return True

    async def find(self, game_id: str, user_id: str, sent_id: str) -> StoredChat | None:
        stored = await get_message(self._bus, STREAM, {"last_by_subj": _subject(game_id, "*", user_id, sent_id)})
        return _parse(stored.data) if stored else None

    async def history(self, game_id: str, channels: list[str]) -> list[StoredChat]:
        """Returns the newest messages of these channels, oldest first. No other channel is even read."""
        stored: list[StoredMessage] = []
        for channel in channels:
            stored += (await scan(self._bus, STREAM, _channel(game_id, channel)))[-MAX_HISTORY:]
        return [_parse(each.data) for each in sorted(stored)]

    async def with_id(self, game_id: str, message_id: str) -> StoredChat | None:
        stored = await self._stored_with_id(game_id, message_id)
        return _parse(stored.data) if stored else None

    async def said_by(self, user_id: str) -> list[tuple[str, StoredChat]]:
        """Each message with its game's id."""
        stored = await scan(self._bus, STREAM, _all_of(user_id))
        return [(each.subject.removeprefix(_PREFIX).partition(".")[0], _parse(each.data)) for each in stored]

    async def remove(self, game_id: str, message_id: str) -> None:
        if stored := await self._stored_with_id(game_id, message_id):
            await purge(self._bus, STREAM, stored.subject)

    async def remove_all_of(self, user_id: str) -> None:
        await purge(self._bus, STREAM, _all_of(user_id))

    async def _stored_with_id(self, game_id: str, message_id: str) -> StoredMessage | None:
        stored = await scan(self._bus, STREAM, f"{_PREFIX}{game_id}.>")
        return next((each for each in stored if _parse(each.data)["id"] == message_id), None)


def with_new_names(message: StoredChat, renames: Renames) -> StoredChat:
    """A stream's messages cannot be changed, so this is applied whenever one is shown or backed up."""
    named = [message["user"], *message.get("about", ())]
    if not any(user["id"] in renames for user in named):
        return message
    changed = renamed(message, renames, message.get("opened_at", message["at"]))
    names = {old["name"]: new["name"] for old, new in zip(named[1:], changed.get("about", ()), strict=True)}
    if names:
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        changed["text"] = re.sub(rf"(?<!\w)(?:{longest_first})(?!\w)", lambda old: names[old[0]], message["text"])
    return changed


def as_shown(message: StoredChat, renames: Renames) -> ChatMessage:
    fields = with_new_names(message, renames).items()
    return cast(ChatMessage, {key: value for key, value in fields if key not in ("opened_at", "about")})


def seconds_left(message: ChatMessage) -> int:
    """Returns how much longer the message is to be kept. To NATS, one that is restored would look new."""
    return min(KEPT_SECONDS, int(KEPT_SECONDS - seconds_between(message["at"], moment(time.time()))))


def _all_of(user_id: str) -> str:
    return f"{_PREFIX}*.*.{user_id}.*"


def _channel(game_id: str, channel: str) -> str:
    return f"{_PREFIX}{game_id}.{channel}.>"


def _subject(game_id: str, channel: str, user_id: str, sent_id: str) -> str:
    return f"{_PREFIX}{game_id}.{channel}.{user_id}.{hashlib.sha256(sent_id.encode()).hexdigest()[:16]}"


def _parse(data: bytes) -> StoredChat:
    message: StoredChat = decode(data)
    return message
