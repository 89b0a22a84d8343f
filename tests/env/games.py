"""The games that the environment's tests play, with options that keep them short."""

from facedown.env import Env
from facedown.games.catalog import installed_games
from tests.kit.battery.battery_games import fiddling, hiding
from tests.kit.battery.secret_games import meddling
from tests.support.jumble import jumble
from tests.support.paths import ROOT

LEDUC = ROOT / "examples/leduc.py"
DICE = ROOT / "examples/liars-dice/liars_dice.py"
BUILT_IN = installed_games()
EVERY_GAME = BUILT_IN | {game.kind: game for game in (fiddling, hiding, meddling, jumble)}
SHORT = {"hearts": {"target": 0}, "holdem": {"hands": 3}, "phantom_go": {"size": 5}, "zing": {"target": 0}}


def new_env(kind, seed=0, seats=None):
    return Env(EVERY_GAME[kind], seats, SHORT.get(kind), seed)


def play(env, random, steps=10**9):
    for _ in range(steps):
        if env.result:
            break
        seat = random.choice(env.active)
        env.step(random.choice(env.legal(seat)), seat)
    return env
