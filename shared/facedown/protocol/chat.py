"""Talk at a table: what is sent, what is shown, and the limits."""

import re
import unicodedata
from typing import Annotated, Literal, NotRequired

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from facedown.protocol.requests import DIRECTION_OVERRIDES, GameRequest, is_blank
from facedown.protocol.views import User

MAX_TEXT = 500
MAX_HISTORY = 500
"""History has the newest messages of each channel, up to this many."""

CHANNEL_NAME = "[a-z][a-z0-9_]{0,31}"
TABLE = "table"
WATCHERS = "watchers"
OBSERVERS = "observers"

_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")


def clean_text(typed: str) -> str:
    """The text as it is stored: trimmed, with plain line breaks, and with at most one empty line in a row.

    Control characters are dropped, since people paste them without knowing. Raises ValueError if nothing is left.
    """
    lines = _LINE_BREAK.sub("\n", typed).replace("\t", " ").split("\n")
    text = "\n".join("".join(filter(_is_printable, line)).rstrip() for line in lines)
    text = unicodedata.normalize("NFC", re.sub("\n{3,}", "\n\n", text).strip())
    if is_blank(text.replace("\n", "")):
        raise ValueError("A message needs at least one visible character.")
    if len(text) > MAX_TEXT:
        raise ValueError(f"A message can have at most {MAX_TEXT} characters, and this one has {len(text)}.")
    return text


def _is_printable(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cs") and character not in DIRECTION_OVERRIDES


class Say(GameRequest):
    """If it is sent again with the same `id`, the answer is the first message, which is not shown a second time."""

    text: Annotated[str, AfterValidator(clean_text), Field(description=f"Up to {MAX_TEXT} characters, once trimmed")]
    channel: Annotated[str, Field(max_length=64)] = TABLE


class ChatMessage(TypedDict):
    """`id` is opaque. `seat` is where `user` sat then. `by_bot`: a bot said this while it played `user`'s seat."""

    id: str
    at: str
    user: User
    seat: int | None
    channel: str
    text: str
    by_bot: NotRequired[bool]


class ChatFrame(ChatMessage):
    """A message as a socket sends it. Only a socket that was opened with `chat=true` does."""

    type: Literal["chat"]


class ChatRemoved(TypedDict):
    """An admin has removed the message with this `id`. Only a socket that was opened with `chat=true` is told."""

    type: Literal["chat_removed"]
    id: str


class ChatChannel(TypedDict):
    """A channel that the caller may read. `reason` says why the caller cannot write there now."""

    name: str
    label: str
    can_write: bool
    reason: NotRequired[str]


class Chat(TypedDict):
    """The talk that the caller may read, oldest first."""

    messages: list[ChatMessage]
    channels: list[ChatChannel]


class ChatHistory(TypedDict):
    """Sent once to a socket that was opened with `chat=true` and `catch_up=true`. Without `chat`, fetch it."""

    type: Literal["chat_history"]
    chat: NotRequired[Chat]


# The rest passes only between the services. No client is sent it, since it tells who reads a channel.


class Readers(TypedDict):
    """Who reads a channel, by user id: `users`, and of everybody else the `others` who are not `barred`."""

    users: list[str]
    others: Literal["nobody", "logged_in", "anyone"]
    barred: list[str]


def may_read(readers: Readers, user_id: str | None) -> bool:
    if user_id is None:
        return readers["others"] == "anyone"
    return user_id in readers["users"] or (readers["others"] != "nobody" and user_id not in readers["barred"])


class OpenChannel(TypedDict):
    shown: ChatChannel
    readers: Readers


class Access(TypedDict):
    """The channels that one user may read now. `seated_as` is that user as their seat names them."""

    seat: int | None
    seated_as: User | None
    opened_at: NotRequired[str]
    channels: list[OpenChannel]
