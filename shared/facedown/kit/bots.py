"""Asking a game's bots, and its referee, for an action. They are given a snapshot, so they cannot see more."""

from random import Random

from facedown.kit.game import THINK_SECONDS, Action, Bot, Game, Turn
from facedown.kit.layout import REFEREE, seat_viewer
from facedown.kit.state import State
from facedown.kit.turns import offered
from facedown.kit.view import NOBODY, View
from facedown.protocol.views import Level, Snapshot

_LEVELS: list[Level] = ["strong", "easy", "random"]


def play_at_random(turn: Turn) -> Action:
    return turn.random.choice(turn.legal)


def bot_for(game: Game, level: Level) -> Bot:
    """A level that the game lacks plays as the next lower one."""
    return next((game.bots[each] for each in _LEVELS[_LEVELS.index(level) :] if each in game.bots), play_at_random)


def turn_from(game: Game, snapshot: Snapshot, random: Random, seconds: float = THINK_SECONDS) -> Turn:
    """For the snapshot's seat, or for the referee if it has none."""
    seat, options = snapshot["you"]["seat"], game.read_options(snapshot["options"])
    viewer = REFEREE if seat is None else seat_viewer(seat)
    view = View(State.read(snapshot), game.layout(options), viewer, NOBODY if seat is None else seat, options)
    return Turn(view, offered(game, view), random, seconds)


def think(game: Game, snapshot: Snapshot, level: Level | None, random: Random) -> Action:
    """A bot's action; with no level, the referee's."""
    turn = turn_from(game, snapshot, random)
    if level is not None:
        return bot_for(game, level)(turn)
    return game.referee(turn) if game.referee else turn.legal[0]
