"""Invitations to a members-only site."""

import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from typing_extensions import TypedDict

from facedown.protocol import club
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown_server.contracts import club_calls
from facedown_server.lobby.admin_log import AdminLog
from facedown_server.lobby.people.directory import Directory, Namer
from facedown_server.lobby.tables.claims import random_id
from facedown_server.stores.documents import Documents

_CODE_LENGTH = 20
_CODE = re.compile(f"(?<![a-z0-9])[a-z0-9]{{{_CODE_LENGTH}}}(?![a-z0-9])")


class Invite(TypedDict):
    """`used_by` has the ids of those who have joined by it."""

    by: str | None
    created_at: str
    expires_at: str | None
    uses: int | None
    used_by: list[str]
    is_withdrawn: bool


class SiteInvites:
    def __init__(self, invites: Documents[Invite], directory: Directory, admin_log: AdminLog, site_url: str) -> None:
        self._invites = invites
        self._directory = directory
        self._admin_log = admin_log
        self._site_url = site_url

    async def make(self, request: club_calls.MakeInviteRequest) -> club.SiteInvite:
        code, now, days = random_id(_CODE_LENGTH), time.time(), request["days"]
        invite: Invite = {
            "by": request["admin"]["by"],
            "created_at": moment(now),
            "expires_at": moment(now + days * 86400) if days else None,
            "uses": request["uses"],
            "used_by": [],
            "is_withdrawn": False,
        }
        await self._admin_log.add(request["admin"], "make_invite")
        await self._invites.put(code, invite)
        return self._shown(code, invite, await self._directory.namer())

    async def working(self, request: object = None) -> club.SiteInvites:
        namer, invites = await self._directory.namer(), await self._invites.all()
        shown = [self._shown(code, invite, namer) for code, invite in invites.items() if not _fault(invite)]
        return {"invites": sorted(shown, key=lambda each: each["created_at"], reverse=True)}

    async def withdraw(self, request: club_calls.WithdrawInviteRequest) -> None:
        code = _code_in(request["code"])
        if code is None or (invite := await self._invites.get(code)) is None:
            raise Refused("There is no such invitation.", "NOT_FOUND")
        if not invite["is_withdrawn"]:
            await self._admin_log.add(request["admin"], "withdraw_invite")
            await self._invites.edit(code, lambda stored: stored and {**stored, "is_withdrawn": True})

    @asynccontextmanager
    async def using(self, typed: str | None, user_id: str) -> AsyncIterator[None]:
        """Takes one use of the invitation, and gives it back if the block refuses the newcomer."""
        if not (typed and typed.strip()):
            raise Refused("This site is for its members. To join, you need an invitation link.", "FORBIDDEN")
        unknown = Refused("That invitation is not from this site, or a part of it is missing.", "FORBIDDEN")
        if (code := _code_in(typed)) is None:
            raise unknown

        def take(invite: Invite | None) -> Invite:
            if invite is None:
                raise unknown
            if fault := _fault(invite):
                raise Refused(f"That invitation {fault}. Ask for a new one.", "FORBIDDEN")
            return {**invite, "used_by": [*invite["used_by"], user_id]}

        def give_back(invite: Invite | None) -> Invite | None:
            return invite and {**invite, "used_by": [each for each in invite["used_by"] if each != user_id]}

        await self._invites.edit(code, take)
        try:
            yield
        except Refused:
            await self._invites.edit(code, give_back)
            raise

    def _shown(self, code: str, invite: Invite, namer: Namer) -> club.SiteInvite:
        return {
            "code": code,
            "url": f"{self._site_url}/lobby#invite={code}",
            "by": namer(invite["by"]) if invite["by"] else None,
            "created_at": invite["created_at"],
            "expires_at": invite["expires_at"],
            "uses": invite["uses"],
            "used": len(invite["used_by"]),
        }


def _code_in(typed: str) -> str | None:
    """People paste a whole link, and often the full stop after it."""
    found = _CODE.search(typed.lower().rpartition("invite=")[2])
    return found[0] if found else None


def _fault(invite: Invite) -> str | None:
    if invite["is_withdrawn"]:
        return "has been withdrawn"
    if invite["expires_at"] and invite["expires_at"] <= moment(time.time()):
        return "has expired"
    return "has been used up" if invite["uses"] and len(invite["used_by"]) >= invite["uses"] else None
