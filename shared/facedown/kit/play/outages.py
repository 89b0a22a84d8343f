"""Setting the countdowns right after the server's own trouble, which is never charged to a player."""

from facedown.kit.core.history import History
from facedown.kit.core.record import Command, timer_name
from facedown.kit.play.game_writer import GameWriter
from facedown.protocol.moments import seconds_between


def resume(writer: GameWriter, command: Command, history: History) -> None:
    """Starts every countdown again, with the seconds that the engine gives for it."""
    for kind, seat in writer.state.timers:
        seconds = command["remaining"].get(timer_name(kind, seat), 0)
        if kind == "clock" and seat is not None:
            _give_back(writer, seat, seconds, command.get("jump", 0))
        else:
            writer.set_timer(kind, seat, seconds)


def _give_back(writer: GameWriter, seat: int, seconds: float, jump: float) -> None:
    """Starts a seat's clock again, and announces the seconds that it gains.

    A `jump` of the time of day moves the moment at which the clock ends, but that is no gain or loss to announce.
    """
    timer = writer.state.timers["clock", seat]
    left = min(timer["seconds"], max(0, seconds_between(writer.now, timer["ends_at"]) + jump))
    if gained := max(0, round(seconds - left)):
        text = "{seat} gets {seconds} s back, because the server was interrupted."
        data = {"seat": seat, "seconds": gained, "reason": "outage"}
        writer.emit({"type": "announce", "name": "time_given_back", "data": data, "text": text})
    writer.set_clock(seat, seconds, runs=True)
