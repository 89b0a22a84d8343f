"""A standing bot's own socket, and making up for what it has missed: invitations, turns and tournaments."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

from facedown.client import Client, Refused
from facedown.protocol.notices import UserMessage
from facedown_server.cli.author.standing.outages import AWAY, outlasting
from facedown_server.cli.author.standing.tables import Tables
from facedown_server.cli.author.standing.targets import Targets
from facedown_server.cli.reporting import report

_CATCH_UP_SECONDS = 120


class Listener:
    """`greeting` is printed whenever the bot has come online."""

    def __init__(self, client: Client, url: str, tables: Tables, targets: Targets, greeting: str) -> None:
        self._client = client
        self._url = url
        self._tables = tables
        self._targets = targets
        self._greeting = greeting
        self._may_have_missed = asyncio.Event()

    async def run(self) -> None:
        """Ends only with a refusal that waiting will not mend, such as a ban."""
        # The games that the bot has already are counted before any invitation is answered.
        await outlasting(self._tables.catch_up)
        await outlasting(self._join_targets)
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._keep_up())]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _listen(self) -> None:
        while True:
            try:
                async with self._client.notices(catch_up=False) as notices:
                    print(self._greeting, flush=True)
                    async for notice in notices:
                        self._hear(notice)
            except Refused as refusal:
                if refusal.code not in AWAY:
                    raise
                report(f"waiting for the server. {refusal.message}")
            # A request, unlike a socket, also tells a ban from an outage.
            await outlasting(self._client.user, quietly=True)

    def _hear(self, notice: UserMessage) -> None:
        if notice["type"] == "online" or notice["type"] == "account":
            return
        if (game_id := notice["game_id"]) is None:
            self._may_have_missed.set()
        elif notice["type"] in ("invited", "rematch", "your_turn"):
            self._tables.look_at(game_id)
        else:
            self._tables.note_change(game_id)

    async def _keep_up(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._may_have_missed.wait(), _CATCH_UP_SECONDS)
            self._may_have_missed.clear()
            await outlasting(self._catch_up, quietly=True)

    async def _catch_up(self) -> None:
        await self._tables.catch_up()
        async for tournament in self._client.tournaments(mine=True):
            if tournament["status"] == "finished":
                return
            if tournament["you"] == "no_show" and tournament["kind"] in self._targets.kinds:
                # It may be too late for that.
                with suppress(Refused):
                    await self._join_tournament(tournament["id"])

    async def _join_targets(self) -> None:
        for game_id in self._targets.tables:
            await _or_warn(f"{self._url}/game/{game_id}", self._join_table(game_id))
        for tournament_id in self._targets.tournaments:
            await _or_warn(f"{self._url}/tournament/{tournament_id}", self._join_tournament(tournament_id))

    async def _join_table(self, game_id: str) -> None:
        table = await self._client.join(game_id)
        if not table["result"]:
            print(f"{self._url}/game/{game_id}: Playing {table['kind']}.", flush=True)
        self._tables.look_at(game_id)

    async def _join_tournament(self, tournament_id: str) -> None:
        await self._client.join_tournament(tournament_id)
        print(f"{self._url}/tournament/{tournament_id}: Entered.", flush=True)


async def _or_warn(address: str, joining: Awaitable[None]) -> None:
    """The bot stays all the same, since the same command must work after a restart, when that game is long over."""
    try:
        await joining
    except Refused as refusal:
        if refusal.code in AWAY:
            raise
        report(f"{address}: the bot cannot join. {refusal.message}")
