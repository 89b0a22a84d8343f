"""Seeded random games, which show the shapes of a game's values and actions. They say nothing of any real game."""

from facedown.kit.bots.playout import Playout
from facedown.kit.play.simulation import Setting, Simulation

# These numbers decide every game's action numbers and observation, on which people's trained models depend.
_STEPS = 1500
_LONGEST_GAME = 3000


def random_moments(setting: Setting) -> list[Simulation]:
    """Returns every moment of whole games, of which there are enough to make up `_STEPS`."""
    moments: list[Simulation] = []
    while len(moments) < _STEPS:
        playout = Playout.from_the_start(setting.game, setting.seats, setting.options, seed=len(moments))
        moments.append(playout.now)
        while not playout.result and playout.state.steps < _LONGEST_GAME:
            playout.step()
            moments.append(playout.now)
    return moments
