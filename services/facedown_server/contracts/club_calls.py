"""What the lobby can be asked about a club: its members' own accounts, its admins' work, and its standings."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from facedown.protocol import club
from facedown.protocol.messages import Session
from facedown.protocol.ratings import Standings
from facedown.protocol.views import Summary, User
from facedown_server.bus.calls import Call, Empty
from facedown_server.contracts import log_calls
from facedown_server.contracts.engine_calls import GameRequest
from facedown_server.contracts.lobby_calls import Login

TIMEOUT = log_calls.TIMEOUT


class Admin(TypedDict):
    """Who acts: the id of an admin, whom the edge has checked, or None and the `operator`'s login name."""

    by: str | None
    operator: NotRequired[str]


class OwnOverview(TypedDict):
    me: club.Me
    games: NotRequired[list[Summary]]
    """Left out if they are more than a page."""


class RecoverRequest(TypedDict):
    code: str
    end_devices: bool
    label: str


class MembersRequest(TypedDict):
    text: str
    skip: int


class FindRequest(TypedDict):
    text: str
    """A user's id, or a whole name."""


class UserRequest(TypedDict):
    user: str
    admin: NotRequired[Admin]
    """Without it, the user is asking for themselves."""


class ChangeRequest(TypedDict):
    """What is None stays as it is."""

    admin: Admin
    user: str
    name: NotRequired[str | None]
    muted: NotRequired[bool | None]
    banned: NotRequired[bool | None]
    is_admin: NotRequired[bool]


class LinkRequest(TypedDict):
    admin: Admin
    user: str
    end_devices: bool


class MakeInviteRequest(TypedDict):
    admin: Admin
    uses: int | None
    days: float | None


class WithdrawInviteRequest(TypedDict):
    admin: Admin
    code: str


class EndGameRequest(GameRequest):
    admin: Admin


class GameEnded(TypedDict):
    removed: bool
    """The table had not started."""


class ReportRequest(GameRequest):
    message: str
    user: str


class MessageRequest(GameRequest):
    message: str
    admin: Admin


class LogRequest(TypedDict):
    admin: Admin
    skip: int


ME: Call[Login, club.Me] = Call("facedown.desk.me", callers=["edge"])
OVERVIEW: Call[Login, OwnOverview] = Call("facedown.desk.overview", callers=["edge"])
MAKE_RECOVERY_CODE: Call[Login, club.RecoveryCode] = Call("facedown.desk.make_recovery_code", callers=["edge"])
RECOVER: Call[RecoverRequest, Session] = Call("facedown.desk.recover", callers=["edge"])
EXPORT: Call[UserRequest, dict[str, Any]] = Call("facedown.desk.export", callers=["edge"], timeout=TIMEOUT)
"""All of an export but the games, which `exports.py` adds."""
DELETE: Call[UserRequest, None] = Call("facedown.desk.delete_user", callers=["edge"], timeout=TIMEOUT)

MEMBERS: Call[MembersRequest, club.Members] = Call("facedown.desk.members", callers=["edge"], timeout=TIMEOUT)
FIND_USER: Call[FindRequest, User] = Call("facedown.desk.find_user", callers=[], timeout=TIMEOUT)
CHANGE_MEMBER: Call[ChangeRequest, club.Member] = Call("facedown.desk.change_member", callers=["edge"], timeout=TIMEOUT)
MAKE_LOGIN_LINK: Call[LinkRequest, club.LoginLink] = Call("facedown.desk.make_login_link", callers=["edge"])

SITE_INVITES: Call[Empty, club.SiteInvites] = Call("facedown.desk.site_invites", callers=["edge"])
MAKE_SITE_INVITE: Call[MakeInviteRequest, club.SiteInvite] = Call("facedown.desk.make_site_invite", callers=["edge"])
WITHDRAW_SITE_INVITE: Call[WithdrawInviteRequest, None] = Call("facedown.desk.withdraw_site_invite", callers=["edge"])

END_GAME: Call[EndGameRequest, GameEnded] = Call("facedown.desk.end_game", callers=["edge"], timeout=TIMEOUT)
REPORT: Call[ReportRequest, None] = Call("facedown.desk.report", callers=["edge"], timeout=TIMEOUT)
REPORTS: Call[Admin, club.Reports] = Call("facedown.desk.reports", callers=["edge"], timeout=TIMEOUT)
REMOVE_MESSAGE: Call[MessageRequest, None] = Call("facedown.desk.remove_message", callers=["edge"], timeout=TIMEOUT)
DISMISS_REPORT: Call[MessageRequest, None] = Call("facedown.desk.dismiss_report", callers=["edge"], timeout=TIMEOUT)
ADMIN_LOG: Call[LogRequest, club.AdminActs] = Call("facedown.desk.admin_log", callers=["edge"], timeout=TIMEOUT)

STANDINGS: Call[log_calls.StandingsRequest, Standings] = Call(
    "facedown.desk.standings", callers=["edge"], timeout=TIMEOUT
)

TELL_RESULT: Call[Summary, None] = Call("facedown.desk.tell_result", callers=["log"])
"""Succeeds once the message for the club's chat room is stored. It is sent afterwards."""
