"""Builds the parts of the lobby that keep their documents in the `club` bucket."""

from functools import partial

from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, lobby_calls, tournament_calls
from facedown_server.lobby.accounts.links import Links
from facedown_server.lobby.accounts.recovery import Recovery
from facedown_server.lobby.accounts.store import Accounts
from facedown_server.lobby.admin_log import AdminLog, acts_in
from facedown_server.lobby.club.cleanups import Cleanups
from facedown_server.lobby.club.door import Door
from facedown_server.lobby.club.members import Members
from facedown_server.lobby.club.moderation import Moderation
from facedown_server.lobby.club.overview import overview
from facedown_server.lobby.club.own_data import OwnData
from facedown_server.lobby.club.site_invites import SiteInvites
from facedown_server.lobby.people.directory import Directory
from facedown_server.lobby.people.online import Online
from facedown_server.lobby.tables.listing import Listing
from facedown_server.lobby.talk import Talk
from facedown_server.lobby.tournaments.director import Director
from facedown_server.lobby.tournaments.requests import Tournaments
from facedown_server.lobby.tournaments.state import Tournament
from facedown_server.runtime.settings import Settings
from facedown_server.stores.documents import Documents, OptionalBucket
from facedown_server.stores.renames import Rename


async def start_club(
    bus: Bus,
    settings: Settings,
    accounts: Accounts,
    directory: Directory,
    online: Online,
    listing: Listing,
    talk: Talk,
    renames: Documents[Rename],
) -> list[Endpoint]:
    bucket = OptionalBucket(bus, "club", "running a club")
    await bucket.open()
    admin_log = AdminLog(bus, acts_in(bus, bucket), directory)
    invites = SiteInvites(Documents(bus, bucket, "invite"), directory, admin_log, settings.site_url)
    door = Door(accounts, directory, invites, members_only=settings.members_only)
    links, recovery = Links(accounts, partial(_note_admin_login, accounts, admin_log)), Recovery(accounts)

    stored: Documents[Tournament] = Documents(bus, bucket, "tournament")
    tournaments = Tournaments(bus, stored, accounts, directory, listing, admin_log)
    bus.every(0.5, Director(bus, stored, listing, directory).step_all)

    cleanups = Cleanups(bus, Documents(bus, bucket, "cleanup"), renames, accounts, listing, talk, tournaments)
    bus.every(2, cleanups.make_due_passes)
    members = Members(accounts, directory, online, door, links, cleanups, admin_log, settings.site_url)
    moderation = Moderation(bus, Documents(bus, bucket, "report"), talk, directory, admin_log)
    own_data = OwnData(bus, accounts, directory, talk, moderation, tournaments, cleanups, admin_log)
    return [
        lobby_calls.LOG_IN.handled_by(door.log_in),
        lobby_calls.RENAME.handled_by(door.rename_self),
        lobby_calls.MAKE_LINK.handled_by(links.make),
        lobby_calls.PREVIEW_LINK.handled_by(links.preview),
        lobby_calls.LOG_IN_BY_LINK.handled_by(links.log_in),
        club_calls.MAKE_RECOVERY_CODE.handled_by(recovery.make_code),
        club_calls.RECOVER.handled_by(recovery.log_in),
        club_calls.ME.handled_by(own_data.me),
        club_calls.OVERVIEW.handled_by(partial(overview, own_data, listing)),
        club_calls.EXPORT.handled_by(own_data.export),
        club_calls.DELETE.handled_by(own_data.delete),
        club_calls.MEMBERS.handled_by(members.page),
        club_calls.FIND_USER.handled_by(members.find),
        club_calls.CHANGE_MEMBER.handled_by(members.change),
        club_calls.MAKE_LOGIN_LINK.handled_by(members.make_link),
        club_calls.SITE_INVITES.handled_by(invites.working),
        club_calls.MAKE_SITE_INVITE.handled_by(invites.make),
        club_calls.WITHDRAW_SITE_INVITE.handled_by(invites.withdraw),
        club_calls.END_GAME.handled_by(moderation.end_game),
        club_calls.REPORT.handled_by(moderation.report),
        club_calls.REPORTS.handled_by(moderation.reports),
        club_calls.REMOVE_MESSAGE.handled_by(moderation.remove_message),
        club_calls.DISMISS_REPORT.handled_by(moderation.dismiss_report),
        club_calls.ADMIN_LOG.handled_by(admin_log.page),
        tournament_calls.OPEN.handled_by(tournaments.open),
        tournament_calls.LIST.handled_by(tournaments.page),
        tournament_calls.VIEW.handled_by(tournaments.view),
        tournament_calls.CHANGE.handled_by(tournaments.change),
    ]


async def _note_admin_login(accounts: Accounts, admin_log: AdminLog, user_id: str, maker: club_calls.Admin) -> None:
    await admin_log.add(maker, "use_link", user=user_id)
    accounts.tell_of_change(user_id)
