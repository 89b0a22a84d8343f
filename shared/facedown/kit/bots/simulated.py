"""Bots and the referee in a simulation."""

from random import Random

from facedown.kit.bots.thinking import QUICK_BUDGET, Budget, turn_in_view
from facedown.kit.core.layout import REFEREE, seat_viewer
from facedown.kit.core.masker import mask_state
from facedown.kit.play.simulation import MakeWriter, Simulation
from facedown.kit.rules.bot_turn import REMEMBERED_EVENTS, Turn
from facedown.kit.table.view import seat_view
from facedown.kit.table.viewpoint import NOBODY


def turn_of(simulation: Simulation, seat: int, random: Random, budget: Budget = QUICK_BUDGET) -> Turn:
    """Returns what a seat's bot is given. As at a table, its view is of a masked copy of the state."""
    setting, viewer = simulation.setting, REFEREE if seat == NOBODY else seat_viewer(seat)
    view = seat_view(mask_state(simulation.state, setting.layout, viewer), setting.layout, seat, setting.options)
    history = simulation.events_of(viewer, REMEMBERED_EVENTS)
    return turn_in_view(setting.game, view, random, history, budget, simulation.past.actions_of(seat))


def at_next_choice(simulation: Simulation, make_writer: MakeWriter | None = None) -> Simulation:
    """Lets time pass and the referee answer, until a seat must act or the game is over."""
    while not (simulation.state.active or simulation.state.result):
        if simulation.only_waits:
            simulation = simulation.after_waiting(make_writer)
        else:
            # The referee always has the same luck, so that a step depends on nothing but the game so far.
            turn, referee = turn_of(simulation, NOBODY, Random(0)), simulation.setting.game.referee
            simulation = simulation.after(referee(turn) if referee else turn.legal[0], NOBODY, make_writer)
    return simulation
