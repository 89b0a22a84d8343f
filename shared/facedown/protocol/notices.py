"""What a user is told of their own games: on the socket `/me/ws`, and by Web Push."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from facedown.protocol.requests import Request

NoticeType = Literal[
    "invited", "started", "your_turn", "rematch", "declined", "finished", "accepted", "deadline_near", "removed"
]

BASIC_NOTICES = frozenset({"invited", "started", "your_turn", "rematch", "declined", "finished"})
"""A socket gets the other notices, and the messages that are no notices, only if it was opened with `all=true`."""


class UserNotice(TypedDict):
    """`accepted` and `declined` go to whoever invited. `removed`: the seat was taken away, or the table closed."""

    type: NoticeType
    game_id: str


class Changed(TypedDict):
    """One of the user's games may look different in their list. With a null `game_id`, any of them may."""

    type: Literal["changed"]
    game_id: str | None


class OnlineChanged(TypedDict):
    """Somebody has come online or gone."""

    type: Literal["online"]


class AccountChanged(TypedDict):
    """An admin has changed something that `GET /me` shows, or an admin's link has been used."""

    type: Literal["account"]


UserMessage = UserNotice | Changed | OnlineChanged | AccountChanged


class PushMessage(UserNotice):
    """What a push holds once it is decrypted. If a push service delivers it twice, both have the same `id`."""

    id: str
    title: str
    body: str


class PushKey(TypedDict):
    """The server's public VAPID key in base64url, which a browser takes as `applicationServerKey`."""

    key: str


class PushKeys(Request):
    p256dh: Annotated[str, Field(max_length=100)]
    auth: Annotated[str, Field(max_length=100)]


class PushSubscription(Request):
    """A browser's subscription, as its `toJSON()` gives it."""

    endpoint: Annotated[str, Field(max_length=2048)]
    expirationTime: float | None = None
    keys: PushKeys
