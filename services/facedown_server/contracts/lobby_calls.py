"""What the lobby can be asked. Its subjects begin with `facedown.desk`, because `facedown.lobby.*` is public."""

import hashlib
from typing import NotRequired

from typing_extensions import TypedDict

from facedown.protocol.chat import Chat, ChatMessage, Readers
from facedown.protocol.logins import Challenge, DeviceLink, Devices
from facedown.protocol.messages import CurrentRematch, GameList, Session
from facedown.protocol.notices import NoticeType, PushKey
from facedown.protocol.people import Blocked, People, Profile
from facedown.protocol.views import Outcome, Snapshot, User
from facedown_server.bus.calls import Call, Empty
from facedown_server.contracts import log_calls
from facedown_server.contracts.engine_calls import GameRequest, NewTable, ViewRequest
from facedown_server.contracts.game_list import ListRequest


def login_key(token: str) -> str:
    """What is stored, and sent between services, in place of a token."""
    return hashlib.sha256(token.encode()).hexdigest()


class Login(TypedDict):
    login: str
    """The `login_key` of the caller's token."""


class NewUser(TypedDict):
    name: str
    label: str
    """What the list of devices calls this device."""
    invite: NotRequired[str | None]
    bot: NotRequired[bool]


class RenameRequest(Login):
    name: str


class PlaysRequest(Login):
    kinds: list[str]


class LogOutRequest(Login):
    device: NotRequired[str]
    """The id of the device to log out, if that is not the caller's own."""


class KeyProof(TypedDict):
    user: str
    key: str
    origin: str
    origin_is_listed: bool
    """The origin is in FACEDOWN_ORIGINS."""
    challenge: str
    signature: str


class AddKeyRequest(Login, KeyProof):
    pass


class LinkRequest(TypedDict):
    secret: str


class LinkLogInRequest(LinkRequest):
    label: str


class RematchRequest(GameRequest):
    user: User


class SayRequest(GameRequest):
    user: User
    id: str
    """The sender's own id for the message, by which a repeat is known."""
    channel: str
    text: str


class BotSayRequest(SayRequest):
    """The engine has checked that the seat may write, since the bot's move may close the channel."""

    seat: int
    readers: Readers
    opened_at: NotRequired[str]
    about: NotRequired[list[User]]
    """Those whose names are in the text, which must change there too if an admin renames them."""


class OpenTableRequest(NewTable):
    invite: NotRequired[list[str]]
    """The ids of the users for whom the lobby is to fill in `invited`."""


class InviteRequest(GameRequest):
    user: User
    id: str
    invite: list[str]


class SearchRequest(TypedDict):
    text: str
    online: bool
    """Only those who are online."""
    skip: int
    plays: NotRequired[str]
    """Only the bots that play this kind."""


class BlockRequest(Login):
    user: str
    blocked: bool


class Subscription(TypedDict):
    """`site` is the host name at which the browser knows this server."""

    endpoint: str
    p256dh: str
    auth: str
    site: str


class SubscribeRequest(Login):
    subscription: Subscription | None


class PushNotice(TypedDict):
    """A user is pushed each `type` of notice once for each `key` in a game. `by` is the name of whoever caused it."""

    type: NoticeType
    user: str
    key: int
    by: str | None
    outcome: Outcome | None


class PushRequest(GameRequest):
    title: str
    move_seconds: float | None
    notices: list[PushNotice]


PROBE: Call[Empty, None] = Call("facedown.desk.probe", callers=["edge"])
"""Succeeds if logins can be checked."""

LOG_IN: Call[NewUser, Session] = Call("facedown.desk.log_in", callers=["edge"])
IDENTIFY: Call[Login, User] = Call("facedown.desk.identify", callers=["edge"])
RENAME: Call[RenameRequest, User] = Call("facedown.desk.rename", callers=["edge"])
SET_PLAYS: Call[PlaysRequest, None] = Call("facedown.desk.set_plays", callers=["edge"])
DEVICES: Call[Login, Devices] = Call("facedown.desk.devices", callers=["edge"])
LOG_OUT: Call[LogOutRequest, None] = Call("facedown.desk.log_out", callers=["edge"])

CHALLENGE: Call[Empty, Challenge] = Call("facedown.desk.challenge", callers=["edge"])
ADD_KEY: Call[AddKeyRequest, None] = Call("facedown.desk.add_key", callers=["edge"])
LOG_IN_BY_KEY: Call[KeyProof, Session] = Call("facedown.desk.log_in_by_key", callers=["edge"])

MAKE_LINK: Call[Login, DeviceLink] = Call("facedown.desk.make_link", callers=["edge"])
PREVIEW_LINK: Call[LinkRequest, User] = Call("facedown.desk.preview_link", callers=["edge"])
LOG_IN_BY_LINK: Call[LinkLogInRequest, Session] = Call("facedown.desk.log_in_by_link", callers=["edge"])

GAMES: Call[ListRequest, GameList] = Call("facedown.desk.games", callers=["edge"])

SEARCH: Call[SearchRequest, People] = Call("facedown.desk.search", callers=["edge"])
BLOCKED: Call[Login, Blocked] = Call("facedown.desk.blocked", callers=["edge"])
BLOCK: Call[BlockRequest, None] = Call("facedown.desk.block", callers=["edge"])

PUSH_KEY: Call[Empty, PushKey] = Call("facedown.desk.push_key", callers=["edge"])
SUBSCRIBE: Call[SubscribeRequest, None] = Call("facedown.desk.subscribe", callers=["edge"])
PUSH: Call[PushRequest, None] = Call("facedown.desk.push", callers=["engine"])
"""Succeeds once the pushes are stored. They are sent afterwards."""

# To answer these, the lobby may have to wait for the log service.
OPEN: Call[OpenTableRequest, Snapshot] = Call("facedown.desk.open", callers=["edge"], timeout=log_calls.TIMEOUT)
REMATCH: Call[RematchRequest, Snapshot] = Call("facedown.desk.rematch", callers=["edge"], timeout=log_calls.TIMEOUT)
CURRENT_REMATCH: Call[GameRequest, CurrentRematch] = Call(
    "facedown.desk.current_rematch", callers=["edge"], timeout=log_calls.TIMEOUT
)
INVITE: Call[InviteRequest, Snapshot] = Call("facedown.desk.invite", callers=["edge"], timeout=log_calls.TIMEOUT)
PROFILE: Call[log_calls.ProfileRequest, Profile] = Call(
    "facedown.desk.profile", callers=["edge"], timeout=log_calls.TIMEOUT
)
CHAT: Call[ViewRequest, Chat] = Call("facedown.desk.chat", callers=["edge"], timeout=log_calls.TIMEOUT)
SAY: Call[SayRequest, ChatMessage] = Call("facedown.desk.say", callers=["edge"], timeout=log_calls.TIMEOUT)

SAY_FOR_BOT: Call[BotSayRequest, None] = Call("facedown.desk.say_for_bot", callers=["engine"])
