"""Asking a game's bots, and its referee, for an action. They are given masked copies, so they cannot see more."""

from collections.abc import Callable, Iterable
from random import Random
from typing import NamedTuple

from facedown.kit.game import REMEMBERED_EVENTS, THINK_SECONDS, Action, Bot, Game, Turn
from facedown.kit.layout import REFEREE, seat_viewer
from facedown.kit.state import State
from facedown.kit.turns import offered
from facedown.kit.view import NOBODY, View
from facedown.protocol.events import Event
from facedown.protocol.views import Level, Snapshot

_LEVELS: list[Level] = ["strong", "easy", "random"]


class Budget(NamedTuple):
    """A number of playouts or, if that is None, so many seconds on the clock."""

    seconds: float = THINK_SECONDS
    playouts: int | None = None
    clock: Callable[[], float] = float
    """By default it stands still."""


GLANCE = Budget(playouts=16)
"""For checks, which want any move quickly, and the same one every time."""


def play_at_random(turn: Turn) -> Action:
    return turn.random.choice(turn.legal)


def bot_for(game: Game, level: Level) -> Bot:
    """A level that the game lacks plays as the next lower one."""
    return next((game.bots[each] for each in _LEVELS[_LEVELS.index(level) :] if each in game.bots), play_at_random)


def turn_from(
    game: Game, snapshot: Snapshot, random: Random, history: Iterable[Event] = (), budget: Budget = GLANCE
) -> Turn:
    """For the snapshot's seat, or for the referee if it has none. Its time starts now."""
    seconds, playouts, clock = budget
    end = clock() + seconds
    seat, options = snapshot["you"]["seat"], game.read_options(snapshot["options"])
    viewer = REFEREE if seat is None else seat_viewer(seat)
    view = View(State.read(snapshot), game.layout(options), viewer, NOBODY if seat is None else seat, options)
    remembered = list(history)[-REMEMBERED_EVENTS:]
    return Turn(view, offered(game, view), random, remembered, seconds, playouts, lambda: clock() >= end)


def think(
    game: Game,
    snapshot: Snapshot,
    level: Level | None,
    random: Random,
    history: Iterable[Event] = (),
    budget: Budget = GLANCE,
) -> Action:
    """A bot's action; with no level, the referee's."""
    turn = turn_from(game, snapshot, random, history, budget)
    if level is not None:
        return bot_for(game, level)(turn)
    return game.referee(turn) if game.referee else turn.legal[0]
