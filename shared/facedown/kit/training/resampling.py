"""Making up a simulation that one seat could not tell from its own game."""

from collections.abc import Sequence
from random import Random

from facedown.kit.bots.sampling import sample_state
from facedown.kit.core.layout import REFEREE, seat_viewer
from facedown.kit.core.masker import mask_state
from facedown.kit.play.past import Past
from facedown.kit.play.simulation import Setting, Simulation
from facedown.kit.table.view import View, viewpoint_of
from facedown.protocol.events import Event
from facedown.protocol.views import ActionJson


def resampled(simulation: Simulation, seat: int, random: Random) -> Simulation:
    view = simulation.view(seat)
    viewpoint_of(view).history = simulation.events_of(seat_viewer(seat))
    guess = guessed(simulation.setting, view, simulation.past.actions_of(seat), random, simulation.events_of(REFEREE))
    # Secret actions are not counted, so every seat knows the count.
    guess.state.steps = simulation.state.steps
    return guess


def guessed(
    setting: Setting, view: View, actions: Sequence[ActionJson], random: Random, common: Sequence[Event] = ()
) -> Simulation:
    """Returns a simulation that fits a view and its history, and that will shuffle and roll anew.

    The other seats' real past is secret. So each remembers only the `common` events, and then sees the guessed table.
    """
    state = sample_state(setting.game, view, random)
    state.timers, state.clocks = {}, ()
    told = {REFEREE: list(common), seat_viewer(view.seat): list(viewpoint_of(view).history)}
    for viewer in {seat_viewer(seat) for seat in view.seats}.difference(told):
        table = mask_state(state, setting.layout, viewer).table()
        told[viewer] = [*common, {"type": "sight", "table": table, "hidden": []}]
    past = Past(None, [(view.seat, action) for action in actions], [], state, told)
    return Simulation(setting, state, random.randbytes(32), 0, past)
