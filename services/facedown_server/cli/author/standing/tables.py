"""All the tables of a standing bot: which invitations it takes, and a task for each table."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from facedown.client import Refused
from facedown.protocol.views import BOT_PREFIX, Snapshot, Summary, reserved_seat, taken_seat
from facedown_server.cli.author.bot_turns import SPARE_SECONDS
from facedown_server.cli.author.standing.outages import AWAY, outlasting
from facedown_server.cli.author.standing.table import Dependencies, Table
from facedown_server.cli.reporting import report

_AFTER_TROUBLE_SECONDS = 10


class Limits(NamedTuple):
    """How many games the bot takes at once. A table that has not started counts too."""

    live: int
    slow: int


class _Place(NamedTuple):
    is_slow: bool
    people: set[str]
    """The ids of those in whose share the game counts."""


class Tables:
    """A notice only says where to look. What the bot does follows from the table as it is, so a repeat does no harm."""

    def __init__(self, shared: Dependencies, user_id: str, kinds: Collection[str], limits: Limits) -> None:
        self._shared = shared
        self._client = shared.client
        self._user_id = user_id
        self._kinds = kinds
        self._limits = limits
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._news: dict[str, asyncio.Event] = {}
        """For each table that has a task: whether it may have changed since the task last looked."""
        self._places: dict[str, _Place] = {}
        """The tables that count towards the limits."""

    def look_at(self, game_id: str) -> None:
        if game_id not in self._tasks:
            self._news[game_id] = asyncio.Event()
            self._tasks[game_id] = asyncio.create_task(self._attend(Table(self._shared, game_id)))
        self._news[game_id].set()

    def note_change(self, game_id: str) -> None:
        if game_id in self._tasks:
            self.look_at(game_id)

    async def catch_up(self) -> None:
        """Counts the games in which the bot has a seat, and then looks at each table that may need it."""
        # A game moves from the first list to the second, so in this order none falls between the two.
        waiting = [game async for game in self._client.games(mine=True, status="waiting")]
        playing = [game async for game in self._client.games(mine=True, status="playing")]
        games = {game["id"]: game for game in sorted(waiting + playing, key=lambda game: game["created_at"])}
        for game in games.values():
            if self._seat_in(game) is not None and game["id"] not in self._tasks:
                self._places[game["id"]] = self._place_at(game)
        gone = [game_id for game_id in self._tasks if game_id not in games]
        for game_id in gone + [game_id for game_id, game in games.items() if not self._is_at_rest(game)]:
            self.look_at(game_id)

    async def close(self) -> None:
        """Leaves the live tables that have not started, since nobody should sit down with a bot that is gone.

        A tournament keeps the seat until its own deadline.
        """
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        live = [game_id for game_id, place in self._places.items() if not place.is_slow]
        leaving = (self._client.leave(game_id, before_start=True) for game_id in live)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*leaving, return_exceptions=True), SPARE_SECONDS)

    def _seat_in(self, game: Summary) -> int | None:
        return taken_seat(game["seats"], self._user_id)

    def _place_at(self, game: Summary | Snapshot) -> _Place:
        """A tournament's game is in nobody's share, since its players did not choose to meet the bot."""
        users = [game.get("host"), *(seat["user"] or seat.get("invited_by") for seat in game["seats"])]
        people = {user["id"] for user in users if user and not user["id"].startswith(BOT_PREFIX)} - {self._user_id}
        return _Place("move_seconds" in game, set() if "tournament" in game else people)

    def _is_at_rest(self, game: Summary) -> bool:
        """Whether the game has its task, and waits for somebody else."""
        return game["id"] in self._tasks and bool(game["active"]) and self._seat_in(game) not in game["active"]

    async def _attend(self, table: Table) -> None:
        news = self._news[table.id]
        try:
            while table.id in self._places or news.is_set():
                await news.wait()
                news.clear()
                try:
                    await outlasting(partial(self._visit, table), quietly=True)
                except Exception as error:
                    await self._recover(table, error)
        finally:
            del self._tasks[table.id], self._news[table.id]

    async def _recover(self, table: Table, error: Exception) -> None:
        code = error.code if isinstance(error, Refused) else None
        if code == "GAME_NOT_FOUND":
            if self._places.pop(table.id, None) is not None:
                table.say("The table was closed.")
            return
        # If the login has ended, the user's own socket ends the command meanwhile, with one message for all tables.
        await asyncio.sleep(_AFTER_TROUBLE_SECONDS)
        report(f"{table.address}: trying again. {error if code else repr(error)}")
        self._news[table.id].set()

    async def _visit(self, table: Table) -> None:
        """Does all that the table needs now. For a live game, that is playing it to its end."""
        view = await self._client.snapshot(table.id)
        if view["status"] == "waiting" and reserved_seat(view["seats"], self._user_id):
            view = await self._answer(table, view)
        if view["you"]["seat"] is not None and not view["result"]:
            # Only the invitation names a host who has no seat, so what it said is kept.
            if self._places.setdefault(table.id, self._place_at(view)).is_slow:
                if view["legal"]:
                    await table.play_slow_turn()
                    self._news[table.id].set()
                return
            view = await table.play_live(view)
        if self._places.pop(table.id, None) is not None:
            table.say_farewell(view)

    async def _answer(self, table: Table, view: Snapshot) -> Snapshot:
        """Accepts or declines an invitation, or the offer of a rematch."""
        self._places.pop(table.id, None)
        if not (objection := self._objection(view)):
            # Before the request, so that invitations which come together cannot all take the last place.
            self._places[table.id] = self._place_at(view)
        try:
            if objection:
                await self._client.leave(table.id, before_start=True)
                table.say(f"Declined, since {objection}.")
            else:
                view = await self._client.join(table.id)
                table.say(f"Playing {view['kind']}.")
        except Refused as refusal:
            if refusal.code in AWAY:
                raise
            # The invitation was withdrawn meanwhile.
            self._places.pop(table.id, None)
        return view

    def _objection(self, view: Snapshot) -> str | None:
        if view["kind"] not in self._kinds:
            return f"the bot does not play {view['kind']}"
        is_slow, people = self._place_at(view)
        flag, limit = ("--slow-games", self._limits.slow) if is_slow else ("--games", self._limits.live)
        # A friendly game can be had later, but a tournament's round would be lost.
        room = 2 * limit if "tournament" in view else limit
        taken = [place.people for place in self._places.values() if place.is_slow == is_slow]
        if len(taken) >= room:
            return f"{flag} is {limit}"
        if any(2 * sum(person in each for each in taken) >= limit for person in people):
            return f"one person may have only half of {flag}, which is {limit}"
        return None
