"""A seat of a simulation, in words."""

from facedown.kit.core.layout import seat_viewer
from facedown.kit.play.match import Match
from facedown.kit.play.simulation import NOW, Simulation
from facedown.kit.words.description import describe


def describe_seat(simulation: Simulation, seat: int) -> str:
    """The words are made from the snapshot and the events that a table in this state would have sent the seat."""
    setting, viewer = simulation.setting, seat_viewer(seat)
    match = Match.new(setting.game, "env", simulation.seed, NOW, setting.seats, setting.options.model_dump(mode="json"))
    match.history.state = simulation.state
    return describe(setting.layout.rules, match.snapshot(viewer), simulation.events_of(viewer))
