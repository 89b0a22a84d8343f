"""Wires the lobby to NATS."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

from facedown_server.bus import calls
from facedown_server.bus.connection import Bus, Handler
from facedown_server.bus.games import follow_engines
from facedown_server.lobby.accounts.challenges import Challenges
from facedown_server.lobby.accounts.keys import Keys
from facedown_server.lobby.accounts.links import Links
from facedown_server.lobby.accounts.store import Accounts
from facedown_server.lobby.accounts.users import Users
from facedown_server.lobby.tables.listing import Listing
from facedown_server.lobby.tables.opening import Opening
from facedown_server.lobby.tables.rematches import Rematches
from facedown_server.runtime.settings import Settings
from facedown_server.stores.tables import Tables


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[Mapping[str, Handler]]:
    accounts, challenges = await Accounts.open(bus), await Challenges.open(bus)
    users, keys, links = Users(accounts), Keys(accounts, challenges), Links(accounts)
    opening, listing = await Opening.open(bus), Listing(bus, await Tables.open(bus))
    rematches = await Rematches.open(bus)
    await follow_engines(bus)

    async def beat() -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(accounts.probe(), 2)
            bus.publish(calls.EDGE_ALIVE, {"edge": None})

    bus.every(0.5, beat)
    yield {
        calls.lobby("log_in"): users.log_in,
        calls.lobby("identify"): users.identify,
        calls.lobby("probe"): accounts.probe,
        calls.lobby("log_out"): users.log_out,
        calls.lobby("rename"): users.rename,
        calls.lobby("devices"): users.devices,
        calls.lobby("challenge"): challenges.issue,
        calls.lobby("add_key"): keys.add,
        calls.lobby("log_in_by_key"): keys.log_in,
        calls.lobby("make_link"): links.make,
        calls.lobby("preview_link"): links.preview,
        calls.lobby("log_in_by_link"): links.log_in,
        calls.lobby("open"): opening.open_table,
        calls.lobby("rematch"): rematches.offer,
        calls.lobby("current_rematch"): rematches.current,
        calls.lobby("games"): listing.games,
    }
