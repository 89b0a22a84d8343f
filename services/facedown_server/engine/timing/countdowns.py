"""When each of one game's timers ends, and whether its players are owed time for the server's own trouble.

Timers end by the stopwatch. The rules and the browsers go by the time of day in a timer's `ends_at`. When the two no
longer agree, a `resume` record sets every `ends_at` right again before the game takes another command.
"""

from facedown.kit.core.record import Record, timer_name
from facedown.kit.core.state import State
from facedown.kit.play.match import Decision
from facedown_server.engine.commands import Resume
from facedown_server.engine.timing import timers
from facedown_server.engine.timing.presence import Presence
from facedown_server.engine.timing.stopwatch import STOPWATCH, Reading
from facedown_server.runtime.settings import Settings


class Countdowns:
    def __init__(self, game_id: str, presence: Presence, settings: Settings) -> None:
        self.due: dict[str, float] = {}
        """When each timer ends, on the stopwatch."""
        self._stored: dict[str, float] = {}
        """The seconds that each timer had left in the last record."""
        self._game_id = game_id
        self._presence = presence
        self._settings = settings
        self._is_restarted = False
        """Whether the timers have started again, and no `resume` record says so yet."""
        self._waiting_for: frozenset[str] = frozenset()
        """The players who were cut off when the timers last started again."""
        self._in_step_at = STOPWATCH.read()
        """When the stopwatch and every `ends_at` last agreed."""

    def now(self) -> float:
        """The present moment, on the clock that `due` goes by."""
        return STOPWATCH.now()

    @property
    def wait_has_ended(self) -> bool:
        """Whether a player who was cut off has come back or been given up on. The timers must then `restart`."""
        return bool(self._waiting_for) and self._waiting_for != self._presence.cut_off(self._game_id)

    def owe_time(self, state: State) -> bool:
        """Whether a `resume` record must be written before the game takes another command."""
        if not state.timers:
            return False
        return self._is_restarted or self.wait_has_ended or STOPWATCH.read().has_slipped_since(self._in_step_at)

    def load(self, last: Record) -> None:
        """Makes a record that was read from the log the one from which `restart` starts the timers."""
        self._stored = last["timers"]

    def restart(self) -> None:
        """Starts every timer again with the seconds that it had left in the last record."""
        self.start_from_now(self._stored)
        self._is_restarted, self._waiting_for = True, self._presence.cut_off(self._game_id)

    def start_from_now(self, seconds_left: dict[str, float]) -> None:
        now = self.now()
        self.due = {name: now + seconds for name, seconds in seconds_left.items()}

    def postpone(self, name: str, seconds: float) -> None:
        """Lets a timer end that many seconds from now. Nothing is stored, so a `restart` undoes this."""
        self.due[name] = self.now() + seconds

    def resume_command(self, state: State) -> Resume:
        reading = STOPWATCH.read()
        left = self._stored if self._is_restarted else self._seconds_left(reading.now)
        names = [timer_name(*key) for key in state.timers]
        command: Resume = {"type": "resume", "remaining": {name: left[name] for name in names}}
        if jump := reading.jump_since(self._in_step_at):
            command["jump"] = jump
        return command

    def cancel_time_owed(self) -> None:
        """A game without rules cannot take a `resume` record, and so is owed nothing."""
        self._is_restarted, self._in_step_at = False, STOPWATCH.read()

    def after(self, decision: Decision, reading: Reading) -> tuple[dict[str, float], dict[str, float]]:
        """The seconds that each timer has left after a command that came at `reading`, and the seconds to store."""
        if timers.only_expiry_runs(decision):
            running = {timers.EXPIRY: self._settings.expiry_seconds}
            return running, running
        running = timers.running_after(decision, self._seconds_left(reading.now), self._settings)
        in_outage = bool(self._presence.cut_off(self._game_id))
        return running, timers.to_store(decision, running, self._stored, in_outage=in_outage)

    def commit(self, record: Record, running: dict[str, float], reading: Reading, before: State) -> None:
        """Starts the timers that `after` worked out, once their record is stored."""
        self._stored = record["timers"]
        self.due = {name: reading.now + seconds for name, seconds in running.items()}
        if record["command"]["type"] == "resume" or not before.timers:
            self._is_restarted, self._in_step_at = False, reading

    def _seconds_left(self, now: float) -> dict[str, float]:
        return {name: round(max(0, due - now), 3) for name, due in self.due.items()}
