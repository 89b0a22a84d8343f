"""Each seat's time, for the game or for one move. A running clock is a timer; a stopped one is in `State.clocks`."""

from collections.abc import Mapping

from facedown.kit.core.state import State, is_person
from facedown.kit.play import absence
from facedown.kit.play.game_writer import GameWriter
from facedown.protocol.errors import Refused


def settle(writer: GameWriter, clock: Mapping[str, float], before: State) -> None:
    """After a command, starts the clocks of the seats whose move it is, and stops all the others."""
    state = writer.state
    if not state.started or state.result:
        return
    movers = {event["seat"] for event in writer.events if event["type"] == "acted"}
    timed = writer.game.phase(state.phase).timed or not writer.edition.untimed_phases
    timed = timed and not writer.game.is_fixed_time(state.phase)
    # Clocks are public, so nothing about them may depend on who is asked secretly.
    active = tuple(seat for seat in state.active if seat not in state.asked_secretly)
    for seat in writer.seats:
        is_due = seat in active or absence.clock_runs_in_pause(writer, seat)
        runs = timed and is_due and "resigned" not in state.seats[seat]
        ran = ("clock", seat) in state.timers
        goes_on_alone = before.active == active == (seat,)
        if seat == len(state.clocks):
            writer.set_clock(seat, clock["initial"], runs=runs)
        # A turn of several actions earns one increment, or refused tries in Go would be a way to gain time.
        elif ran and seat in movers and not goes_on_alone:
            writer.set_clock(seat, writer.left_on_clock(seat) + clock["increment"], runs=runs)
        elif runs != ran:
            writer.set_clock(seat, writer.left_on_clock(seat), runs=runs)


def settle_slow(writer: GameWriter, move_seconds: float) -> None:
    """In a slow game, a person's clock is full again for each decision, and runs unless the phase has a fixed time."""
    state = writer.state
    if not state.started or state.result:
        return
    asked = {seat for event in writer.events if event["type"] == "ask" for seat in event["seats"]}
    for seat in writer.seats:
        runs = seat in state.active and is_person(state.seats[seat]) and not writer.game.is_fixed_time(state.phase)
        if seat == len(state.clocks) or runs != (("clock", seat) in state.timers) or (runs and seat in asked):
            writer.set_clock(seat, move_seconds, runs=runs)


def require_time(writer: GameWriter, seat: int) -> None:
    """Refuses an action that arrives after the seat's time has run out, but before the record that says so."""
    if ("clock", seat) in writer.state.timers and not writer.left_on_clock(seat):
        raise Refused("Your time has run out.", "NOT_YOUR_TURN")


def run_out(writer: GameWriter, seat: int) -> list[int]:
    """Stops the seat's clock at zero, along with any other clock that ends no later. Returns all those seats."""
    timers = writer.state.timers
    end = timers["clock", seat]["ends_at"]
    out = [each for each in writer.seats if ("clock", each) in timers and timers["clock", each]["ends_at"] <= end]
    for each in out:
        writer.set_clock(each, 0, runs=False)
    return out
