"""Blocking a user's invitations and talk."""

import asyncio
from contextlib import suppress

from facedown.protocol.errors import Refused
from facedown.protocol.people import MAX_BLOCKED, Blocked
from facedown.protocol.views import Summary, User, reserved_seat
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.contracts.engine_calls import UserCommand
from facedown_server.contracts.games import send_command
from facedown_server.lobby.accounts.store import Account, Accounts
from facedown_server.lobby.tables.listing import Listing


class Blocks:
    def __init__(self, bus: Bus, accounts: Accounts, listing: Listing) -> None:
        self._bus = bus
        self._accounts = accounts
        self._listing = listing

    async def blocked(self, request: lobby_calls.Login) -> Blocked:
        ids = (await self._accounts.of_login(request["login"])).blocked
        return {"users": [each.user for each in await asyncio.gather(*map(self._accounts.find, ids)) if each]}

    async def change(self, request: lobby_calls.BlockRequest) -> None:
        """It takes two writes. The caller's own comes last, so a change that failed halfway shows as not made."""
        own, other, is_blocked = await self._accounts.of_login(request["login"]), request["user"], request["blocked"]
        await self._accounts.require(other)
        if other == own.user["id"]:
            raise Refused("You cannot block yourself.", "INVALID_REQUEST")
        if is_blocked and other not in own.blocked and len(own.blocked) >= MAX_BLOCKED:
            raise Refused(f"You can block at most {MAX_BLOCKED} people. Unblock somebody first.", "FORBIDDEN")

        def change_theirs(account: Account) -> None:
            account.blocked_by = _changed(account.blocked_by, own.user["id"], is_blocked)

        def change_own(account: Account) -> None:
            account.blocked = _changed(account.blocked, other, is_blocked)

        await self._accounts.edit(other, change_theirs)
        await self._accounts.edit(own.user["id"], change_own)
        if is_blocked:
            await self._decline_invitations(own.user, other)

    async def _decline_invitations(self, user: User, inviter: str) -> None:
        decline = UserCommand(type="leave", user=user, id=None, before_start=True)
        for table in await self._listing.waiting_for(user["id"]):
            if inviter in _askers(table, user["id"]):
                # The table may have started or closed meanwhile.
                with suppress(Refused):
                    await send_command(self._bus, table["id"], decline)


def _askers(table: Summary, user_id: str) -> set[str]:
    """Who is asking the user to play. A rematch's seat names nobody, so there it is all who have sat down."""
    kept = reserved_seat(table["seats"], user_id)
    if kept and "invited_by" in kept:
        return {kept["invited_by"]["id"]}
    return {seat["user"]["id"] for seat in table["seats"] if kept and seat["user"]}


def _changed(ids: list[str], user_id: str, is_in: bool) -> list[str]:
    return [each for each in ids if each != user_id] + [user_id] * is_in
