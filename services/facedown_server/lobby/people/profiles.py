"""A user's profile."""

from typing import cast

from facedown.protocol.people import Profile
from facedown_server.bus.connection import Bus
from facedown_server.contracts import log_calls
from facedown_server.lobby.accounts.store import Accounts
from facedown_server.lobby.people.online import Online


async def profile(bus: Bus, accounts: Accounts, online: Online, request: log_calls.ProfileRequest) -> Profile:
    user_id, caller = request["user"], request["caller"]
    account = await accounts.require(user_id)
    tallies = await log_calls.TALLIES.call(bus, request)
    shown = cast(
        Profile,
        {
            **account.person(online=user_id in online.users()),
            "created_at": account.created_at,
            "tally": tallies["tally"],
            "ratings": tallies["ratings"],
        },
    )
    if caller and caller != user_id:
        shown["against"], shown["blocked"] = tallies["against"], user_id in (await accounts.require(caller)).blocked
    return shown
