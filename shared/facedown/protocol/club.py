"""Running a club: its door, its members' own accounts, and what its admins see and do."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from facedown.protocol.chat import ChatMessage
from facedown.protocol.logins import DeviceLink
from facedown.protocol.people import Person
from facedown.protocol.requests import Name, Request
from facedown.protocol.views import Summary, User

DELETED_NAME = "Deleted user"
ACTS_PER_PAGE = 50
MAX_INVITE_USES = 10_000
MAX_INVITE_DAYS = 3650


class Site(TypedDict):
    """What the app must know before a login. Its page has this as JSON, in `<meta name="facedown-site">`."""

    name: str
    members_only: bool


class AdminLogin(TypedDict):
    """A device has logged in by a link that an admin made. `by` is null if the link came from the command line."""

    at: str
    by: User | None


class Me(TypedDict):
    """`admin_logins` has the last ten, oldest first. Nobody can take one back."""

    user: User
    admin: bool
    muted: bool
    has_recovery_code: bool
    admin_logins: list[AdminLogin]


class Overview(TypedDict):
    """Sent once to a `/me/ws` that was opened with `catch_up=true`. Fetch whatever is left out.

    `games` are the user's unfinished games and invitations. `app` is the web app's script, whose name tells its build.
    """

    type: Literal["overview"]
    app: str | None
    me: NotRequired[Me]
    games: NotRequired[list[Summary]]


class RecoveryCode(TypedDict):
    """It is shown only this once, and works until another is made."""

    code: str


class Recover(Request):
    """Case, spaces and dashes in `code` do not matter. `end_devices` logs out all the account's other devices."""

    code: Annotated[str, Field(max_length=200)]
    end_devices: bool = False
    cookie: bool = True


class Member(Person):
    created_at: str
    admin: bool
    muted: bool
    banned: bool
    devices: int


class Members(TypedDict):
    users: list[Member]
    next: str | None


class ChangeMember(Request):
    """What is left out stays as it is."""

    name: Name | None = None
    muted: bool | None = None
    banned: bool | None = None


class MakeLoginLink(Request):
    """`end_devices` logs out the member's devices, and ends their recovery code, at once."""

    end_devices: bool = False


class LoginLink(DeviceLink):
    url: str


class MakeSiteInvite(Request):
    """Without `uses` any number of people can join by it, and without `days` it lasts until it is withdrawn."""

    uses: Annotated[int, Field(ge=1, le=MAX_INVITE_USES)] | None = None
    days: Annotated[float, Field(gt=0, le=MAX_INVITE_DAYS)] | None = None


class SiteInvite(TypedDict):
    """An invitation to a members-only site. `used` people have joined by it, of at most `uses`."""

    code: str
    url: str
    by: User | None
    created_at: str
    expires_at: str | None
    uses: int | None
    used: int


class SiteInvites(TypedDict):
    """The invitations that still work, newest first."""

    invites: list[SiteInvite]


class Report(TypedDict):
    """`at` is the time of the message's first report."""

    game_id: str
    message: ChatMessage
    reported_by: list[User]
    at: str


class Reports(TypedDict):
    """Oldest first. A message that the caller may not read now is left out until its game is over."""

    reports: list[Report]


ActType = Literal[
    "make_admin",
    "unmake_admin",
    "rename",
    "mute",
    "unmute",
    "ban",
    "unban",
    "make_link",
    "make_link_ending_devices",
    "use_link",
    "export",
    "delete",
    "make_invite",
    "withdraw_invite",
    "end_game",
    "remove_message",
    "dismiss_report",
    "start_tournament",
    "end_tournament",
    "rename_tournament",
    "remove_from_tournament",
    "enter_in_tournament",
]


class AdminAct(TypedDict):
    """`by` is an admin, or null with `operator`, the login name at the command line. `user` is whom it was done to.

    In `use_link`, that user has logged in by a link that `by` had made.
    """

    at: str
    type: ActType
    by: User | None
    operator: NotRequired[str]
    user: NotRequired[User]
    game_id: NotRequired[str]
    tournament_id: NotRequired[str]


class AdminActs(TypedDict):
    """Newest first."""

    acts: list[AdminAct]
    next: str | None
