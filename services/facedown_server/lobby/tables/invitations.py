"""Inviting people to a table. The lobby checks who may be invited, and the engine reserves their seats."""

from collections.abc import Iterable

from facedown.protocol.errors import Refused
from facedown.protocol.views import BOT_PREFIX, Snapshot, User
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
            if inviter["id"] in account.blocked or account.banned:
                raise Refused(f"{account.user['name']} is not taking your invitations.", "FORBIDDEN")
            guests.append(account.user)
        return guests

    async def require_welcome(self, inviter: User, players: Iterable[User]) -> None:
        """A rematch invites the old players, so one who is gone, or has blocked the inviter, stops it."""
        others = {player["id"] for player in players if not player["id"].startswith(BOT_PREFIX)} - {inviter["id"]}
        for user_id in others:
            if await self._accounts.find(user_id) is None:
                raise Refused("One of the players has deleted their account. Open a new table.", "FORBIDDEN")
        await self.guests(inviter, others)
