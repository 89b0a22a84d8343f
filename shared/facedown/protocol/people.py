"""The people on a server: finding them, their profiles, and blocking one."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from facedown.protocol.messages import Tally
from facedown.protocol.ratings import KindRating
from facedown.protocol.requests import Request
from facedown.protocol.views import User

USERS_PER_PAGE = 50
MAX_BLOCKED = 200
MAX_PLAYED_KINDS = 100


class Person(User):
    """`online`: the user has a socket open. Only a `bot` has `plays`: the kinds to which it takes invitations."""

    online: bool
    plays: NotRequired[list[str]]


class SetPlays(Request):
    kinds: Annotated[list[Annotated[str, Field(pattern="^[a-z0-9_]{1,32}$")]], Field(max_length=MAX_PLAYED_KINDS)]


class People(TypedDict):
    """A page of users. Names that are or begin with what was typed come first, and then those who are online.

    Among equals, people come before bots.
    """

    users: list[Person]
    next: str | None


class Profile(Person):
    """`tally` leaves out unlisted games, unless the profile is the caller's own.

    Only another user who is logged in gets `against`, which is the caller's record against this user, and `blocked`.
    """

    created_at: str
    tally: Tally
    ratings: list[KindRating]
    against: NotRequired[Tally]
    blocked: NotRequired[bool]


class Blocked(TypedDict):
    """The users whose invitations and talk the caller does not get."""

    users: list[User]
