"""What happens to a game when nobody sends anything: timers end, bots play, players come and go."""

import asyncio
from collections.abc import Coroutine
from math import inf
from typing import Any

import structlog

from facedown.kit.core.state import is_person
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import NotOurs
from facedown_server.engine import bots, timers
from facedown_server.engine.live_game import LiveGame
from facedown_server.engine.presence import Presence
from facedown_server.engine.stopwatch import STOPWATCH
from facedown_server.runtime.settings import Settings

log = structlog.get_logger()

_RETRY_SECONDS = 1.0
_LONGEST_POSTPONEMENT = 300.0


class Steward:
    def __init__(self, game: LiveGame, bus: Bus, presence: Presence, settings: Settings) -> None:
        self.game = game
        self._bus = bus
        self._presence = presence
        self._settings = settings
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = inf
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._postponed: dict[str, float] = {}
        self._stopped = False

    def review(self) -> None:
        """Starts whatever is due, and sets an alarm for what comes next. Call it after any change."""
        if self._stopped:
            return
        game = self.game
        if game.needs_repair:
            self._start("repair", self._repair())
            return
        if self._presence_command():
            self._start("presence", self.settle_presence())
        now = STOPWATCH.now()
        # A claim's countdown only unlocks an action, and while players cannot reach us none runs against them.
        idle = ("claim",) if self._presence.can_play(game.id) else ("claim", "grace", "round", "clock", timers.EXPIRY)
        pending = sorted((due, name) for name, due in game.countdowns.due.items() if not name.startswith(idle))
        for due, name in pending:
            if game.fault and name != timers.EXPIRY:
                continue
            if due > now:
                self._wake_by(due, now)
                return
            # Deadlines take turns: side by side, a later one could be first to see the heartbeat that both wait for.
            is_move = name.startswith((timers.BOT, timers.REFEREE))
            self._start(name if is_move else "deadline", self._fire_or_postpone(name))

    def stop(self) -> None:
        self._stopped = True
        if self._alarm:
            self._alarm.cancel()

    async def settle_presence(self) -> None:
        while self._presence_command() and await self.game.submit(self._presence_command):
            pass

    async def _repair(self) -> None:
        await self.game.submit(None)

    def _wake_by(self, due: float, now: float) -> None:
        """Most moves only put the next deadline off. An alarm that is early does no harm, so it stays."""
        if due < self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._alarm_at = asyncio.get_running_loop().call_later(max(due - now, 0.001), self._ring), due

    def _ring(self) -> None:
        self._alarm_at = inf
        self.review()

    def _start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        if name in self._busy:
            work.close()
        else:
            self._busy[name] = self._bus.spawn(self._attend(name, work))

    async def _attend(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        succeeded = False
        try:
            await work
            succeeded = not self.game.needs_repair
        except (Refused, NotOurs):
            pass
        finally:
            pause = 0 if succeeded else _RETRY_SECONDS
            asyncio.get_running_loop().call_later(pause, self._release, name)

    def _release(self, name: str) -> None:
        del self._busy[name]
        self.review()

    async def _fire_or_postpone(self, name: str) -> None:
        """Rules that failed on a deadline or a bot's move will most likely fail again, so tries grow ever rarer."""
        try:
            await self._fire(name)
        except Refused as refusal:
            if refusal.code != "INVALID_ACTION" or name not in self.game.countdowns.due:
                raise
            seconds = self._postponed[name] = min(_LONGEST_POSTPONEMENT, 4 * self._postponed.get(name, _RETRY_SECONDS))
            self.game.countdowns.due[name] = STOPWATCH.now() + seconds
            log.warning("a timer is postponed", game=self.game.id, timer=name, seconds=seconds, cause=refusal.message)
        else:
            self._postponed.pop(name, None)

    async def _fire(self, name: str) -> None:
        kind, _, number = name.partition(".")
        seat = int(number) if number else None
        if name not in self.game.countdowns.due:
            return
        if kind in (timers.BOT, timers.REFEREE):
            await bots.play(self._bus, self.game, seat)
        elif kind == timers.EXPIRY and self._is_awaited():
            self.game.countdowns.due[name] = STOPWATCH.now() + self._settings.expiry_seconds
        else:
            # An outage takes seconds to notice, and may have begun just before the time ran out.
            while self._is_due(name) and not self._presence.was_reachable_after(self.game.countdowns.due[name]):
                await asyncio.sleep(0.05)
            command = {"type": "time_up", "timer": kind, "seat": seat}
            await self.game.submit(lambda: command if self._is_due(name) else None)

    def _is_awaited(self) -> bool:
        """Whether the game has not begun, and its host or a seated player is at the table."""
        game, state = self.game, self.game.match.state
        people = [game.history.opened_by, *(seat["user"]["id"] for seat in state.seats if seat["user"])]
        return not (state.started or game.fault) and any(
            user and self._presence.has_socket(game.id, user) for user in people
        )

    def _is_due(self, name: str) -> bool:
        return self._presence.can_play(self.game.id) and self.game.countdowns.due.get(name, inf) <= STOPWATCH.now()

    def _presence_command(self) -> dict[str, Any] | None:
        """The next step towards a log that agrees with the sockets that are open."""
        game, state = self.game, self.game.match.state
        if game.is_over or game.fault:
            return None
        for seat in state.seats:
            if seat["user"] and is_person(seat):
                user = seat["user"]["id"]
                attached = user in state.attached
                if self._presence.has_socket(game.id, user):
                    if not attached:
                        return {"type": "arrive", "seat": seat["seat"]}
                elif attached and self._presence.settled and user not in self._presence.cut_off(game.id):
                    return {"type": "depart", "seat": seat["seat"], "seconds": self._settings.grace_seconds}
        return None
