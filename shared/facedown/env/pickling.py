"""A simulation as plain data."""

from typing import Any

from facedown.env.finding import address_of, find_setting, game_at
from facedown.kit.core.layout import REFEREE, seat_viewer
from facedown.kit.play.past import Past
from facedown.kit.play.simulation import Setting, Simulation


def packed_setting(setting: Setting) -> tuple[Any, ...]:
    return address_of(setting.game), setting.seats, setting.options.model_dump(mode="json")


def unpacked_setting(parts: tuple[Any, ...]) -> Setting:
    address, seats, options = parts
    return find_setting(game_at(address), seats, options)


def packed(simulation: Simulation) -> tuple[Any, ...]:
    setting, past = simulation.setting, simulation.past
    viewers = (REFEREE, *map(seat_viewer, range(setting.seats)))
    told = {viewer: simulation.events_of(viewer) for viewer in viewers}
    return packed_setting(setting), simulation.state, simulation.seed, simulation.number, past.actions(), told


def unpacked(parts: tuple[Any, ...]) -> Simulation:
    setting, state, seed, number, actions, told = parts
    return Simulation(unpacked_setting(setting), state, seed, number, Past(None, actions, [], state, told))
