"""Keys, devices and the links that add one."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from facedown.protocol.requests import Name, Request, UserId

USER_HEADER = "Facedown-User"
"""The id of the user that a client believes it is. If the login is another user's, or none, the request is refused."""

Purpose = Literal["add key", "log in"]


def signed_text(purpose: Purpose, origin: str, user_id: str, challenge: str) -> bytes:
    return "\n".join((f"facedown {purpose}", origin, user_id, challenge)).encode()


class Proof(Request):
    """An Ed25519 public key and its signature, in hex. `origin` is the server's address as the signer sees it."""

    key: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    origin: Annotated[str, Field(pattern="^https?://[!-~]+$", max_length=300)]
    challenge: Annotated[str, Field(pattern="^[!-~]+$", max_length=200)]
    signature: Annotated[str, Field(pattern="^[0-9a-f]{128}$")]


class KeyLogIn(Proof):
    user: UserId
    cookie: bool = True


class LinkPreview(Request):
    secret: str


class LinkLogIn(LinkPreview):
    cookie: bool = True


class Rename(Request):
    name: Name


class Challenge(TypedDict):
    challenge: str


class Device(TypedDict):
    """One of a user's devices. `key` is its public key, and `current` marks the caller's own device."""

    id: str
    label: str
    key: str | None
    created_at: str
    current: bool


class Devices(TypedDict):
    devices: list[Device]


class DeviceLink(TypedDict):
    """The secret of a link that adds a device. It can be used once, within `seconds`."""

    secret: str
    seconds: int
