"""The timers of a slow game. They go by the uptime clock, so they run while the game is out of memory too."""

import time

from facedown.kit.core.record import Record, timer_name
from facedown.kit.core.state import State
from facedown.kit.play.match import Decision
from facedown.protocol.moments import moment, seconds_between
from facedown_server.engine.commands import Resume
from facedown_server.engine.timing import timers
from facedown_server.engine.timing.countdowns import Countdowns
from facedown_server.engine.timing.presence import Presence
from facedown_server.engine.timing.stopwatch import Reading
from facedown_server.engine.timing.uptime import SHARE_SECONDS, Uptime
from facedown_server.runtime.settings import Settings


class SlowCountdowns(Countdowns):
    def __init__(self, game_id: str, presence: Presence, settings: Settings, uptime: Uptime) -> None:
        super().__init__(game_id, presence, settings)
        self._uptime = uptime
        self._takes_resume = True
        uptime.is_needed = True

    def now(self) -> float:
        return self._uptime.now()

    def owe_time(self, state: State) -> bool:
        """Two engines' clocks can be `SHARE_SECONDS` apart, so a smaller difference is left as it is."""
        left, time_of_day = self._seconds_left(self.now()), moment(time.time())
        return self._takes_resume and any(
            abs(left[timer_name(*key)] - max(0, seconds_between(time_of_day, timer["ends_at"]))) > SHARE_SECONDS
            for key, timer in state.timers.items()
        )

    def load(self, last: Record) -> None:
        self._uptime.catch_up(last["uptime"])
        self.due = {name: last["uptime"] + seconds for name, seconds in last["timers"].items()}

    def restart(self) -> None:
        """Does nothing, because the uptime clock has left the outage out already."""

    def resume_command(self, state: State) -> Resume:
        left = self._seconds_left(self.now())
        return {"type": "resume", "remaining": {timer_name(*key): left[timer_name(*key)] for key in state.timers}}

    def cancel_time_owed(self) -> None:
        self._takes_resume = False

    def after(self, decision: Decision, reading: Reading) -> tuple[dict[str, float], dict[str, float]]:
        """Also notes in the record when its seconds count from."""
        now = decision.record["uptime"] = round(self.now(), 3)
        running = timers.running_after(decision, self._seconds_left(now), self._settings)
        return running, running

    def commit(self, record: Record, running: dict[str, float], reading: Reading, before: State) -> None:
        self.load(record)
