"""What the club's commands do. They make the calls that the admins' page makes, in the operator's name."""

import asyncio
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

import typer
from pydantic import ValidationError
from pydantic_core import to_json

from facedown.client.addresses import id_in
from facedown.protocol.club import AdminAct, ChangeMember, MakeSiteInvite, Member
from facedown.protocol.errors import explain
from facedown.protocol.requests import USER_ID
from facedown.protocol.tournaments import RenameTournament, TournamentSummary
from facedown.protocol.views import User
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.cli.operate.connection import checked_game_id, connected, operator
from facedown_server.contracts import club_calls, tournament_calls
from facedown_server.contracts.exports import export_user
from facedown_server.contracts.games import follow_engines
from facedown_server.runtime.settings import Settings

Page = TypeVar("Page", bound=Mapping[str, Any])


async def with_club(settings: Settings, work: Callable[["Club"], Awaitable[None]]) -> None:
    async with connected(settings) as bus:
        await follow_engines(bus)
        try:
            await work(Club(bus, settings.public_url))
        except ValidationError as error:
            raise StartupError(explain(error)) from None


class Club:
    def __init__(self, bus: Bus, public_url: str | None) -> None:
        self._bus = bus
        self._public_url = public_url
        self._admin = operator()

    async def invite(self, uses: int | None, days: float | None, as_json: bool) -> None:
        limits = MakeSiteInvite(uses=uses, days=days)
        request = club_calls.MakeInviteRequest(admin=self._admin, uses=limits.uses, days=limits.days)
        invite = await club_calls.MAKE_SITE_INVITE.call(self._bus, request)
        url = self._public(invite["url"])
        _show({"code": invite["code"], "url": url}, [url], as_json)

    async def list_invites(self, as_json: bool) -> None:
        invites = (await club_calls.SITE_INVITES.call(self._bus, {}))["invites"]
        lines = [
            f"{self._public(each['url'])}  used {each['used']} of {each['uses'] or 'any number'}, "
            f"until {_minute(each['expires_at']) if each['expires_at'] else 'withdrawn'}"
            for each in invites
        ]
        _show({"invites": invites}, lines or ["No invitation works now."], as_json)

    async def withdraw_invite(self, code: str) -> None:
        await club_calls.WITHDRAW_SITE_INVITE.call(self._bus, {"admin": self._admin, "code": code})
        print("The invitation is withdrawn.")

    async def list_users(self, search: str, as_json: bool) -> None:
        by_id = re.fullmatch(USER_ID, search)
        text = (await self._find(search))["name"] if by_id else search
        pages = _pages(lambda skip: club_calls.MEMBERS.call(self._bus, {"text": text, "skip": skip}))
        members = [each async for page in pages for each in page["users"] if not by_id or each["id"] == search]
        members.sort(key=lambda each: each["created_at"])
        _show({"users": members}, list(map(_member_line, members)) or ["There are no such users."], as_json)

    async def rename(self, user: str, name: str) -> None:
        await self.change(user, {"name": ChangeMember(name=name).name})

    async def change(self, user: str, fields: Mapping[str, Any]) -> None:
        request = {"admin": self._admin, "user": (await self._find(user))["id"], **fields}
        print(_member_line(await club_calls.CHANGE_MEMBER.call(self._bus, cast(club_calls.ChangeRequest, request))))

    async def link(self, user: str, end_devices: bool, as_json: bool) -> None:
        request = club_calls.LinkRequest(
            admin=self._admin, user=(await self._find(user))["id"], end_devices=end_devices
        )
        link = await club_calls.MAKE_LOGIN_LINK.call(self._bus, request)
        link["url"] = self._public(link["url"])
        _show(link, [link["url"]], as_json)

    async def export(self, user: str) -> None:
        async for piece in await export_user(self._bus, {"admin": self._admin, "user": (await self._find(user))["id"]}):
            sys.stdout.buffer.write(piece)

    async def delete(self, user: str, is_sure: bool) -> None:
        found = await self._find(user)
        if sys.stdin.isatty() and not is_sure:
            # NATS would drop a connection that stood still for as long as this can take.
            await asyncio.to_thread(typer.confirm, f"Delete {_named(found)} for good?", abort=True)
        await club_calls.DELETE.call(self._bus, {"admin": self._admin, "user": found["id"]})
        print(f"Deleted {_named(found)}.")

    async def list_tournaments(self, as_json: bool) -> None:
        pages = _pages(lambda skip: tournament_calls.LIST.call(self._bus, {"user": None, "mine": False, "skip": skip}))
        found = [each async for page in pages for each in page["tournaments"]]
        _show({"tournaments": found}, list(map(_tournament_line, found)) or ["There are no tournaments."], as_json)

    async def change_tournament(
        self, given: str, change: tournament_calls.Change, name: str = "", user: str = ""
    ) -> None:
        if not re.fullmatch(tournament_calls.TOURNAMENT_ID, tournament_id := id_in(given)):
            raise StartupError(
                f"{given!r} is neither a tournament's id nor its address. See `facedown tournament list`."
            )
        request = tournament_calls.ChangeRequest(tournament=tournament_id, user="", change=change, admin=self._admin)
        if change == "rename":
            request["name"] = RenameTournament(name=name).name
        elif change == "remove":
            request["target"] = (await self._find(user))["id"]
            now = await tournament_calls.VIEW.call(self._bus, {"tournament": tournament_id, "user": request["target"]})
            if now["you"] is None:
                raise StartupError(f"{user} is not a player in this tournament.")
        print(_tournament_line(await tournament_calls.CHANGE.call(self._bus, request)))

    async def list_reports(self, as_json: bool) -> None:
        reports = await club_calls.REPORTS.call(self._bus, self._admin)
        lines = [
            f"{each['game_id']}/{each['message']['id']}  {_named(each['message']['user'])} said "
            f"{to_json(each['message']['text']).decode()}, reported by {', '.join(map(_named, each['reported_by']))}"
            for each in reports["reports"]
        ]
        _show(reports, lines or ["There are no reports."], as_json)

    async def remove_message(self, reference: str) -> None:
        await club_calls.REMOVE_MESSAGE.call(self._bus, self._message(reference))
        print("The message is removed.")

    async def dismiss_report(self, reference: str) -> None:
        await club_calls.DISMISS_REPORT.call(self._bus, self._message(reference))
        print("The report is dismissed.")

    async def list_acts(self, as_json: bool) -> None:
        pages = _pages(lambda skip: club_calls.ADMIN_LOG.call(self._bus, {"admin": self._admin, "skip": skip}))
        acts = [each async for page in pages for each in page["acts"]][::-1]
        _show({"acts": acts}, list(map(_act_line, acts)) or ["Nothing has been done yet."], as_json)

    async def _find(self, user: str) -> User:
        return await club_calls.FIND_USER.call(self._bus, {"text": user})

    def _message(self, reference: str) -> club_calls.MessageRequest:
        game, _, message = reference.strip().rpartition("/")
        if not game:
            raise StartupError("Name the message as GAME/MESSAGE, as `facedown reports` does.")
        return {"admin": self._admin, "game": checked_game_id(game), "message": message}

    def _public(self, url: str) -> str:
        """The server knows its own address, but one that is set for this command comes first."""
        return f"{self._public_url.rstrip('/')}/lobby#{url.rpartition('#')[2]}" if self._public_url else url


async def _pages(ask: Callable[[int], Awaitable[Page]]) -> AsyncIterator[Page]:
    """`ask` is given how many entries to skip."""
    cursor = "0"
    while cursor:
        yield (page := await ask(int(cursor)))
        cursor = page["next"]


def _show(value: object, lines: Iterable[str], as_json: bool) -> None:
    print(to_json(value, ensure_ascii=True).decode() if as_json else "\n".join(lines))


def _named(user: User) -> str:
    return f"{user['name']} ({user['id']})"


def _minute(at: str) -> str:
    return f"{at[:10]} {at[11:16]} UTC"


def _member_line(member: Member) -> str:
    flags = ", ".join(flag for flag in ("admin", "muted", "banned", "online") if member.get(flag))
    return f"{member['id']}  joined {member['created_at'][:10]}  {member['name']}" + f"  [{flags}]" * bool(flags)


def _tournament_line(each: TournamentSummary) -> str:
    facts = f"{each['kind']}, {each['status']}, round {each['round']}, players {each['players']}"
    return f"{each['id']}  {each['name']}  [{facts}]"


def _act_line(act: AdminAct) -> str:
    by = _named(act["by"]) if act["by"] else f"operator {act.get('operator', '')}"
    subjects = [_named(act["user"])] if "user" in act else []
    subjects += [f"{key.removesuffix('_id')} {act.get(key)}" for key in ("game_id", "tournament_id") if key in act]
    return "  ".join([_minute(act["at"]), by, act["type"], *subjects])
