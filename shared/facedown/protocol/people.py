"""The people on a server: finding them, their profiles, and blocking one."""

from typing import NotRequired

from typing_extensions import TypedDict

from facedown.protocol.messages import Tally
from facedown.protocol.ratings import KindRating
from facedown.protocol.views import User

USERS_PER_PAGE = 50
MAX_BLOCKED = 200


class Person(User):
    """`online`: the user has a socket open."""

    online: bool


class People(TypedDict):
    """A page of users. Names that are or begin with what was typed come first, and then those who are online."""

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
