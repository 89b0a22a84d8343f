"""A standing bot at one table where it has a seat."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from facedown.client import Client, Following, Refused
from facedown.protocol.rules import Kind
from facedown.protocol.views import Snapshot
from facedown_server.cli.author.bot_seat import BotSeat, ending, is_asked_or_done
from facedown_server.cli.author.bot_turns import BotFailed
from facedown_server.cli.author.standing.workers import Workers

START_SECONDS = 15 * 60
_CLAIM_EVERY_SECONDS = 15
_SLOW_TURNS_AT_ONCE = 4


@dataclass(frozen=True)
class Dependencies:
    """What all the bot's tables share. `url` is the server's address, and `offered` has its games."""

    client: Client
    url: str
    offered: Mapping[str, Kind]
    workers: Workers
    think: float
    slow_turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(_SLOW_TURNS_AT_ONCE))


class Table:
    def __init__(self, shared: Dependencies, game_id: str) -> None:
        self.id = game_id
        self.address = f"{shared.url}/game/{game_id}"
        self._shared = shared
        self._seat = BotSeat(shared.client, shared.think, f"{self.address}: ")

    def say(self, text: str) -> None:
        print(f"{self.address}: {text}", flush=True)

    def say_farewell(self, view: Snapshot) -> None:
        self.say(ending(view) if view["result"] else "No longer has a seat.")

    async def play_slow_turn(self) -> None:
        """Between its turns, a slow game has neither a socket nor a process."""
        shared = self._shared
        async with (
            shared.slow_turns,
            shared.client.follow(self.id, self._seat.history.hear) as following,
            shared.workers.lent() as worker,
        ):
            if following.view["legal"]:
                await self._seat.take_turn(following, partial(worker.ask, shared.offered))

    async def play_live(self, first: Snapshot) -> Snapshot:
        """Returns the last view, once the game is over or the seat is gone. `first` is the view on arriving."""
        shared = self._shared
        async with shared.client.follow(self.id, self._seat.history.hear) as following, shared.workers.lent() as worker:
            # A failure is told of at the first turn, which tries again.
            with suppress(BotFailed):
                await worker.load()
            await self._wait_for_start(following, _has_company(first))
            while (await self._wait_for_turn(following))["legal"]:
                await self._seat.take_turn(following, partial(worker.ask, shared.offered))
            return following.view

    async def _wait_for_start(self, following: Following, had_company: bool) -> None:
        """The bot's socket keeps a table from expiring, so one that its host has forgotten would be kept for ever."""
        if "tournament" in following.view:
            await following.wait_for(_has_started_or_is_done)
            return
        why = f"the game had not started after {START_SECONDS // 60} minutes"
        with suppress(TimeoutError):
            async with asyncio.timeout(START_SECONDS):
                view = await following.wait_for(
                    lambda view: _has_started_or_is_done(view) or (had_company and not _has_company(view))
                )
            if _has_started_or_is_done(view):
                return
            why = "everybody else has"
        try:
            await self._shared.client.leave(self.id, before_start=True)
        except Refused as refusal:
            if refusal.code != "GAME_STARTED":
                raise
        else:
            self.say(f"Left, since {why}.")

    async def _wait_for_turn(self, following: Following) -> Snapshot:
        """A game that is paused for a missing player is claimed, or walking away would save them from any loss."""
        while True:
            view = await following.wait_for(lambda view: is_asked_or_done(view) or _is_kept_waiting(view))
            if is_asked_or_done(view):
                return view
            try:
                await asyncio.wait_for(following.wait_for(is_asked_or_done), _CLAIM_EVERY_SECONDS)
            except TimeoutError:
                # The server refuses a claim until its own clock says that the time has come.
                with suppress(Refused):
                    await following.act({"type": "claim"})


def _has_started_or_is_done(view: Snapshot) -> bool:
    return view["phase"] is not None or is_asked_or_done(view)


def _has_company(view: Snapshot) -> bool:
    return any(seat["user"] and not seat["bot"] and seat["seat"] != view["you"]["seat"] for seat in view["seats"])


def _is_kept_waiting(view: Snapshot) -> bool:
    return any(timer["kind"] == "claim" and timer["seat"] == view["you"]["seat"] for timer in view["timers"])
