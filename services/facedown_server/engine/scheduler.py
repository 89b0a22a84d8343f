"""What happens to a game when nobody sends anything: timers end, bots play, players come and go."""

import asyncio
from collections.abc import Coroutine
from math import inf
from typing import cast

import structlog

from facedown.protocol.errors import Refused
from facedown_server.bus.errors import NotOurs
from facedown_server.engine.bots.bot_player import BotPlayer
from facedown_server.engine.commands import Deadline, TimeUp
from facedown_server.engine.game import attendance
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.live_game import LiveGame
from facedown_server.engine.timing import timers

log = structlog.get_logger()

_RETRY_SECONDS = 1.0
_LONGEST_POSTPONEMENT = 300.0


class Scheduler:
    """Runs the background jobs of one game. Each job has a name, and only one job of a name runs at a time."""

    def __init__(self, game: LiveGame, deps: Dependencies) -> None:
        self.game = game
        self._deps = deps
        self._presence = deps.presence
        self._bots = BotPlayer(game, deps)
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = inf
        self._jobs: dict[str, asyncio.Task[None]] = {}
        self._postponed_by: dict[str, float] = {}
        self._stopped = False

    @property
    def is_idle(self) -> bool:
        return not self._jobs and self.game.is_settled

    def review(self) -> None:
        """Starts whatever is due, and sets an alarm for what comes next. Call this after any change to the game."""
        if self._stopped:
            return
        game = self.game
        game.restart_timers_if_wait_ended()
        if game.needs_repair:
            self._start_job("repair", game.repair())
            return
        if attendance.next_change(game, self._deps):
            self._start_job("attendance", attendance.write_changes(game, self._deps))
        now = game.countdowns.now()
        if now < self._alarm_at <= min(game.countdowns.due.values(), default=inf):
            return
        # The end of a claim's timer only unlocks an action. No deadline ends while a player cannot reach the server.
        idle = ("claim",) if self._presence.can_play(game.id) else ("claim", "grace", "round", "clock", timers.EXPIRY)
        pending = sorted((due, name) for name, due in game.countdowns.due.items() if not name.startswith(idle))
        for due, name in pending:
            if game.unplayable_reason and name != timers.EXPIRY:
                continue
            if due > now:
                self._wake_by(due, now)
                return
            # All deadlines share one job, so that they end in order. If two waited side by side for the same
            # heartbeat, the later one could see it first.
            is_move = name.startswith((timers.BOT, timers.REFEREE))
            self._start_job(name if is_move else "deadline", self._fire_or_postpone(name))

    def stop(self) -> None:
        self._stopped = True
        if self._alarm:
            self._alarm.cancel()

    def _wake_by(self, due: float, now: float) -> None:
        """Most moves only put the next deadline off. An alarm that rings early does no harm, so it is left alone."""
        if due < self._alarm_at:
            if self._alarm:
                self._alarm.cancel()
            self._alarm, self._alarm_at = asyncio.get_running_loop().call_later(max(due - now, 0.001), self._ring), due

    def _ring(self) -> None:
        self._alarm_at = inf
        self.review()

    def _start_job(self, name: str, work: Coroutine[None, None, None]) -> None:
        if name in self._jobs:
            work.close()
        else:
            self._jobs[name] = self._deps.bus.spawn(self._run_job(name, work))

    async def _run_job(self, name: str, work: Coroutine[None, None, None]) -> None:
        succeeded = False
        try:
            await work
            succeeded = not self.game.needs_repair
        except (Refused, NotOurs):
            pass
        finally:
            pause = 0 if succeeded else _RETRY_SECONDS
            asyncio.get_running_loop().call_later(pause, self._end_job, name)

    def _end_job(self, name: str) -> None:
        del self._jobs[name]
        self.review()

    async def _fire_or_postpone(self, name: str) -> None:
        """Rules that failed on a deadline or a bot's move will most likely fail again, so tries grow ever rarer."""
        try:
            await self._fire(name)
        except Refused as refusal:
            if refusal.code != "INVALID_ACTION" or name not in self.game.countdowns.due:
                raise
            seconds = min(_LONGEST_POSTPONEMENT, 4 * self._postponed_by.get(name, _RETRY_SECONDS))
            self._postponed_by[name] = seconds
            self.game.countdowns.postpone(name, seconds)
            log.warning("a timer is postponed", game=self.game.id, timer=name, seconds=seconds, cause=refusal.message)
        else:
            self._postponed_by.pop(name, None)

    async def _fire(self, name: str) -> None:
        kind, _, number = name.partition(".")
        seat, countdowns = int(number) if number else None, self.game.countdowns
        if name not in countdowns.due:
            return
        if kind in (timers.BOT, timers.REFEREE):
            await self._bots.play(seat)
        elif kind == timers.EXPIRY and (self._is_anyone_waiting_to_start() or self._is_running_its_time()):
            countdowns.postpone(name, timers.expiry_seconds(self._deps.settings, self.game.history.is_slow))
        else:
            # An outage takes seconds to notice, and may have begun just before the time ran out.
            while self._is_due(name) and not self._presence.was_reachable_within(
                countdowns.now() - countdowns.due[name]
            ):
                await asyncio.sleep(0.05)
            time_up: TimeUp = {"type": "time_up", "timer": cast(Deadline, kind), "seat": seat}
            await self.game.submit(lambda: time_up if self._is_due(name) else None)

    def _is_anyone_waiting_to_start(self) -> bool:
        """Whether the game has not begun, and its host or a seated player has a socket on it."""
        game, state = self.game, self.game.state
        people = [game.history.opened_by, *(seat["user"]["id"] for seat in state.seats if seat["user"])]
        return not (state.started or game.unplayable_reason) and any(
            user and self._presence.has_socket(game.id, user) for user in people
        )

    def _is_running_its_time(self) -> bool:
        """Whether the game is in a phase of fixed length that will end by itself, even if after the expiry time."""
        return self.game.is_in_fixed_time and "round" not in self._postponed_by

    def _is_due(self, name: str) -> bool:
        return (
            self._presence.can_play(self.game.id)
            and self.game.countdowns.due.get(name, inf) <= self.game.countdowns.now()
        )
