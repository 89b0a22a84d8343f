"""When each of one game's timers ends, and what the game's players are owed for the server's own trouble.

Timers end by the stopwatch. The rules and the browsers go by the time of day in a timer's `ends_at`. When the two have
parted, a `resume` record sets every `ends_at` right again before the game takes another command.
"""

from typing import Any

from facedown.kit.core.record import Record, timer_name
from facedown.kit.core.state import State
from facedown.kit.play.match import Decision
from facedown_server.engine import timers
from facedown_server.engine.presence import Presence
from facedown_server.engine.stopwatch import STOPWATCH, Reading
from facedown_server.runtime.settings import Settings


class Countdowns:
    def __init__(self, game_id: str, presence: Presence, settings: Settings) -> None:
        self.due: dict[str, float] = {}
        """When each timer ends, on the stopwatch."""
        self.stored: dict[str, float] = {}
        """The seconds that each had left in the last record."""
        self._game_id = game_id
        self._presence = presence
        self._settings = settings
        self._is_rewound = False
        self._cut_off: frozenset[str] = frozenset()
        """The players who could not reach us when the timers last started again."""
        self._in_step_at = STOPWATCH.read()
        """When the stopwatch and every `ends_at` last agreed."""

    def rewind(self) -> None:
        """Starts every timer again from the last record."""
        now = STOPWATCH.now()
        self.due = {name: now + seconds for name, seconds in self.stored.items()}
        self._is_rewound, self._cut_off = True, self._presence.cut_off(self._game_id)

    def owe_time(self, state: State) -> bool:
        """Whether a `resume` is due. A player who was cut off and is back, or given up, has the timers rewound."""
        if self._cut_off and self._cut_off != self._presence.cut_off(self._game_id):
            self.rewind()
        if not state.timers:
            return False
        return self._is_rewound or STOPWATCH.read().has_slipped_since(self._in_step_at)

    def resumption(self, state: State) -> dict[str, Any]:
        reading = STOPWATCH.read()
        left = self.stored if self._is_rewound else self._left(reading)
        names = [timer_name(*key) for key in state.timers]
        command: dict[str, Any] = {"type": "resume", "remaining": {name: left[name] for name in names}}
        if jump := reading.jump_since(self._in_step_at):
            command["jump"] = jump
        return command

    def write_off(self) -> None:
        self._is_rewound, self._in_step_at = False, STOPWATCH.read()

    def after(self, decision: Decision, reading: Reading) -> tuple[dict[str, float], dict[str, float]]:
        """The seconds that each timer has left after a command that came at `reading`, and those to store."""
        running = timers.running_after(decision, self._left(reading), self._settings)
        in_outage = bool(self._presence.cut_off(self._game_id))
        return running, timers.to_store(decision, running, self.stored, in_outage=in_outage)

    def commit(self, record: Record, running: dict[str, float], reading: Reading, before: State) -> None:
        self.stored = record["timers"]
        self.due = {name: reading.now + seconds for name, seconds in running.items()}
        if record["command"]["type"] == "resume" or not before.timers:
            self._is_rewound, self._in_step_at = False, reading

    def _left(self, reading: Reading) -> dict[str, float]:
        return {name: round(max(0, due - reading.now), 3) for name, due in self.due.items()}
