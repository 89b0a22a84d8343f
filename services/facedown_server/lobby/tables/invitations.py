"""Inviting people to a table. The lobby checks who may be invited, and the engine reserves their seats."""

from collections.abc import Iterable

from facedown.protocol.errors import Refused
from facedown.protocol.views import Snapshot, User
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.contracts.engine_calls import UserCommand
from facedown_server.contracts.games import send_command
from facedown_server.lobby.accounts.store import Accounts


class Invitations:
    def __init__(self, bus: Bus, accounts: Accounts) -> None:
        self._bus = bus
        self._accounts = accounts

    async def invite(self, request: lobby_calls.InviteRequest) -> Snapshot:
        guests = await self.guests(request["user"], request["invite"])
        command = UserCommand(type="invite", user=request["user"], id=request["id"], invited=guests)
        return (await send_command(self._bus, request["game"], command)).parse()

    async def guests(self, inviter: User, ids: Iterable[str]) -> list[User]:
        """Returns those users, each once. Raises `Refused` if one of them cannot be invited."""
        guests = []
        for user_id in dict.fromkeys(ids):
            if user_id == inviter["id"]:
                raise Refused("You cannot invite yourself.", "INVALID_REQUEST")
            account = await self._accounts.require(user_id)
            if inviter["id"] in account.blocked:
                raise Refused(f"{account.user['name']} is not taking your invitations.", "FORBIDDEN")
            guests.append(account.user)
        return guests

    async def require_welcome(self, inviter: User, players: Iterable[User]) -> None:
        """A rematch invites the old players, so one who has blocked the inviter stops it."""
        blocked_by = (await self._accounts.require(inviter["id"])).blocked_by
        await self.guests(inviter, (player["id"] for player in players if player["id"] in blocked_by))
