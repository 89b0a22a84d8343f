"""Wires the lobby to NATS."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from facedown.protocol.views import Snapshot
from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, lobby_calls, notices
from facedown_server.contracts.games import follow_engines
from facedown_server.lobby.accounts.challenges import Challenges
from facedown_server.lobby.accounts.keys import Keys
from facedown_server.lobby.accounts.store import Accounts
from facedown_server.lobby.accounts.users import Users
from facedown_server.lobby.bot_talk import BotTalk
from facedown_server.lobby.buckets import open_bucket
from facedown_server.lobby.club.wiring import start_club
from facedown_server.lobby.people.blocks import Blocks
from facedown_server.lobby.people.directory import Directory
from facedown_server.lobby.people.online import Online
from facedown_server.lobby.people.profiles import profile
from facedown_server.lobby.people.standings import standings
from facedown_server.lobby.push.pushes import Pushes
from facedown_server.lobby.push.subscriptions import Subscriptions
from facedown_server.lobby.tables.invitations import Invitations
from facedown_server.lobby.tables.listing import Listing
from facedown_server.lobby.tables.opening import Opening
from facedown_server.lobby.tables.rematches import Rematches
from facedown_server.lobby.talk import Talk
from facedown_server.lobby.webhook.sender import Webhook
from facedown_server.runtime.settings import Settings
from facedown_server.stores.renames import open_renames
from facedown_server.stores.table_mirror import REFRESH_SECONDS
from facedown_server.stores.tables import Tables


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[list[Endpoint]]:
    accounts, challenges = await Accounts.open(bus), await Challenges.open(bus)
    users, keys = Users(accounts), Keys(accounts, challenges)
    renames = await open_renames(bus, is_written=True)
    invitations = Invitations(bus, accounts)
    opening, listing = await Opening.open(bus, invitations), Listing(bus, await Tables.open(bus))
    rematches = await Rematches.open(bus, invitations, renames)
    bus.every(REFRESH_SECONDS, listing.refresh)
    await follow_engines(bus)
    talk = Talk(bus, accounts, renames)
    if settings.chat:
        bus.spawn(talk.stream.require())
    online = Online(bus)
    await online.start()
    directory, blocks = Directory(bus, online), Blocks(bus, accounts, listing)
    bus.spawn(directory.users())
    subscriptions = Subscriptions(accounts, await open_bucket(bus, "seals"), settings.push_origins)
    pushes = Pushes(bus, subscriptions)
    bus.spawn(pushes.outbox.stream.require())
    bus.every(0.5, pushes.outbox.send_due)
    webhook = Webhook(bus, settings, renames)
    await webhook.start()

    async def open_table(request: lobby_calls.OpenTableRequest) -> Snapshot:
        table = await opening.open_table(request)
        await webhook.tell_of_table(table)
        return table

    async def beat() -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(accounts.probe(), 2)
            notices.EDGE_ALIVE.announce(bus, {"edge": None})

    def greet_new_engine(roll_call: notices.RollCall) -> None:
        if roll_call["gained"]:
            bus.spawn(beat())

    await notices.ROLL_CALL.listen(bus, greet_new_engine)
    bus.every(notices.EDGE_HEARTBEAT_SECONDS, beat)
    yield [
        *await start_club(bus, settings, accounts, directory, online, listing, talk, renames),
        lobby_calls.IDENTIFY.handled_by(users.identify),
        lobby_calls.SET_PLAYS.handled_by(users.set_plays),
        lobby_calls.PROBE.handled_by(accounts.probe),
        lobby_calls.LOG_OUT.handled_by(users.log_out),
        lobby_calls.DEVICES.handled_by(users.devices),
        lobby_calls.CHALLENGE.handled_by(challenges.issue),
        lobby_calls.ADD_KEY.handled_by(keys.add),
        lobby_calls.LOG_IN_BY_KEY.handled_by(keys.log_in),
        lobby_calls.OPEN.handled_by(open_table),
        lobby_calls.INVITE.handled_by(invitations.invite),
        lobby_calls.REMATCH.handled_by(rematches.offer),
        lobby_calls.CURRENT_REMATCH.handled_by(rematches.current),
        lobby_calls.GAMES.handled_by(listing.games),
        lobby_calls.CHAT.handled_by(talk.history),
        lobby_calls.SAY.handled_by(talk.say),
        lobby_calls.SAY_FOR_BOT.handled_by(talk.say_for_bot),
        *BotTalk(talk, accounts, settings.chat).endpoints(),
        lobby_calls.SEARCH.handled_by(directory.search),
        lobby_calls.PROFILE.handled_by(partial(profile, bus, accounts, online)),
        lobby_calls.BLOCKED.handled_by(blocks.blocked),
        lobby_calls.BLOCK.handled_by(blocks.change),
        lobby_calls.PUSH_KEY.handled_by(subscriptions.key),
        lobby_calls.SUBSCRIBE.handled_by(subscriptions.change),
        lobby_calls.PUSH.handled_by(pushes.store),
        club_calls.STANDINGS.handled_by(partial(standings, bus, directory)),
        club_calls.TELL_RESULT.handled_by(webhook.tell_of_result),
    ]
