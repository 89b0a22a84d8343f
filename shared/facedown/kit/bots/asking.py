"""Asking a game's bots, and its referee, for an action. They are given masked copies, so they cannot see more."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import NamedTuple

from facedown.kit.bots.search import search
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.layout import REFEREE, seat_viewer
from facedown.kit.core.state import State
from facedown.kit.play.turns import offered
from facedown.kit.rules.actions import Action, dump_action
from facedown.kit.rules.game import Game
from facedown.kit.rules.thinking import REMEMBERED_EVENTS, THINK_SECONDS, Bot, Turn
from facedown.kit.rules.view import NOBODY, View
from facedown.protocol.events import Event
from facedown.protocol.views import Level, Snapshot

HURRY = 0.01
"""The most of the time on its clock that a bot spends on a move's thinking, and again on the pause before it."""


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
    """A game with no `strong` gets the generic search, and one with no `easy` plays that level at random."""
    if level in game.bots:
        return game.bots[level]
    return partial(search, game) if level == "strong" else game.bots.get("random", play_at_random)


def turn_from(
    game: Game, snapshot: Snapshot, random: Random, history: Iterable[Event] = (), budget: Budget = GLANCE
) -> Turn:
    """For the snapshot's seat, or for the referee if it has none. Its time starts now."""
    seconds, playouts, clock = budget
    seat, options = snapshot["you"]["seat"], game.read_options(snapshot["options"])
    if seat is not None and snapshot["clocks"]:
        seconds = min(seconds, snapshot["clocks"][seat] * HURRY)
    end = clock() + seconds
    viewer = REFEREE if seat is None else seat_viewer(seat)
    view = View(State.read(snapshot), game.layout(options), viewer, NOBODY if seat is None else seat, options)
    remembered = list(history)[-REMEMBERED_EVENTS:]
    return Turn(view, offered(game, view), random, remembered, seconds, playouts, lambda: clock() >= end)


def warm_up(game: Game) -> None:
    if game.warm_up:
        game.warm_up()


def choice_of(bot: Bot, turn: Turn) -> Action:
    """Anything but an offered action could resign the game, or leave the turn where it is."""
    action = bot(turn)
    sent = dump_action(action)
    action.check(turn.view)
    if action.listed_as(turn.view) not in turn.legal:
        raise RulesError(f"Its {sent['type']!r} is not on offer. Return one of turn.legal.")
    return action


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
        return choice_of(bot_for(game, level), turn)
    return game.referee(turn) if game.referee else turn.legal[0]
