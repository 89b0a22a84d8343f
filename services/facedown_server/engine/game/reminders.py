"""Telling the people in a slow game, once for each decision, that their deadline is near."""

from math import inf

from facedown.kit.core.record import timer_name
from facedown_server.engine.game.log_copy import LogCopy
from facedown_server.engine.game.notifier import Notifier
from facedown_server.engine.timing.countdowns import Countdowns

_SHARE_LEFT = 0.25
_MOST_SECONDS_LEFT = 12 * 3600


class Reminders:
    def __init__(self, copy: LogCopy, countdowns: Countdowns, notifier: Notifier) -> None:
        self._copy = copy
        self._countdowns = countdowns
        self._notifier = notifier
        self._sent: dict[int, int] = {}
        """By seat, the version in which it was asked for the decision that it was last reminded of."""

    def sent(self) -> list[int]:
        """The active seats that have been reminded of their present decision."""
        history = self._copy.match.history
        return [seat for seat in history.state.active if self._sent.get(seat) == history.asked[seat]]

    def mark_sent(self, seats: list[int]) -> None:
        self._sent |= {seat: self._copy.match.history.asked[seat] for seat in seats}

    def next_at(self) -> float:
        return min(self._pending().values(), default=inf)

    def send_due(self) -> None:
        history, now = self._copy.match.history, self._countdowns.now()
        due = [seat for seat, at in self._pending().items() if at <= now]
        for seat in due:
            self._notifier.note_deadline(history, seat)
        self.mark_sent(due)
        self._notifier.send(history)

    def _pending(self) -> dict[int, float]:
        """In a phase of fixed length, the end of the phase is everybody's deadline."""
        history, due, sent = self._copy.match.history, self._countdowns.due, self.sent()
        ahead = min(history.opening["move_seconds"] * _SHARE_LEFT, _MOST_SECONDS_LEFT)
        waiting = (seat for seat in history.state.active if seat not in sent)
        return {seat: due.get(timer_name("clock", seat), due.get("round", inf)) - ahead for seat in waiting}
