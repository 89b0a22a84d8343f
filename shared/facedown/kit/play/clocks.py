"""Each seat's time for the whole game. A clock that runs is a timer; one that is stopped is only `State.clocks`."""

from collections.abc import Mapping

from facedown.kit.core.state import State
from facedown.kit.play import absence
from facedown.kit.rules.table import Table
from facedown.protocol.errors import Refused


def settle(table: Table, clock: Mapping[str, float], before: State) -> None:
    """After a command: the clocks of the seats whose move it is run, and no others."""
    state = table._state
    if not state.started or state.result:
        return
    movers = {event["seat"] for event in table._events if event["type"] == "acted"}
    timed = table._game.phase(state.phase).timed or not table._edition.untimed_phases
    for seat in table.seats:
        is_due = seat in state.active or absence.clock_runs_in_pause(table, seat)
        runs = timed and is_due and "resigned" not in state.seats[seat]
        ran = ("clock", seat) in state.timers
        if seat == len(state.clocks):
            table._set_clock(seat, clock["initial"], runs=runs)
        # A turn of several actions earns one increment, or refused tries in Go would be a way to gain time.
        elif ran and seat in movers and not before.active == state.active == (seat,):
            table._set_clock(seat, table._time_left(seat) + clock["increment"], runs=runs)
        elif runs != ran:
            table._set_clock(seat, table._time_left(seat), runs=runs)


def require_time(table: Table, seat: int) -> None:
    """For an action that arrives between the end of its time and the record that says so."""
    if ("clock", seat) in table._state.timers and not table._time_left(seat):
        raise Refused("Your time has run out.", "NOT_YOUR_TURN")


def run_out(table: Table, seat: int) -> list[int]:
    """Stops that clock at zero, and any other that ends no later. Returns their seats."""
    timers = table._state.timers
    end = timers["clock", seat]["ends_at"]
    out = [each for each in table.seats if ("clock", each) in timers and timers["clock", each]["ends_at"] <= end]
    for each in out:
        table._set_clock(each, 0, runs=False)
    return out
