"""Setting the countdowns right after the server's own trouble, which is never charged to a player."""

from facedown.kit.core.history import History
from facedown.kit.core.record import Command, timer_name
from facedown.kit.rules.table import Table
from facedown.protocol.moments import seconds_between


def resume(table: Table, command: Command, history: History) -> None:
    """Every countdown starts again with the seconds that the engine gives for it."""
    for kind, seat in table._state.timers:
        seconds = command["remaining"].get(timer_name(kind, seat), 0)
        if kind == "clock" and seat is not None:
            _give_back(table, seat, seconds, command.get("jump", 0))
        else:
            table._set_timer(kind, seat, seconds)


def _give_back(table: Table, seat: int, seconds: float, jump: float) -> None:
    """A jump of the time of day moves the moment at which a clock ends, but nobody gains or loses by that."""
    timer = table._state.timers["clock", seat]
    left = min(timer["seconds"], max(0, seconds_between(table._at, timer["ends_at"]) + jump))
    if gained := max(0, round(seconds - left)):
        text = "{seat} gets {seconds} s back, because the server was interrupted."
        table.announce("time_given_back", text, seat=seat, seconds=gained, reason="outage")
    table._set_clock(seat, seconds, runs=True)
