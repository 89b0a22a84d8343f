"""Asking a game's bots, and its referee, for an action. They are given masked copies, so they cannot see more."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from facedown.kit.bots.search import search
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.state import State
from facedown.kit.rules.actions import Action, action_type, dump_action, parse_action
from facedown.kit.rules.bot_turn import REMEMBERED_EVENTS, THINK_SECONDS, Bot, Heard, Turn, say_nothing
from facedown.kit.rules.channels import Remark
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import accepted, offers
from facedown.kit.table.view import View, seat_view, viewpoint_of
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.errors import Refused
from facedown.protocol.events import Event
from facedown.protocol.moments import seconds_between
from facedown.protocol.views import ActionJson, Level, Snapshot

CLOCK_SHARE = 0.01
"""The largest share of its clock that a bot spends on thinking about one move, and again on the pause before it."""


class Budget(NamedTuple):
    """How much a bot may think: a number of playouts or, if that is None, so many seconds as measured by `clock`."""

    seconds: float = THINK_SECONDS
    playouts: int | None = None
    clock: Callable[[], float] = float
    """Returns the time in seconds. The default clock stands still."""


QUICK_BUDGET = Budget(playouts=16)
"""The budget for checks and tests, which want any move quickly, and the same move every time."""


def play_at_random(turn: Turn) -> Action:
    return turn.random.choice(turn.legal)


def bot_for(game: Game, level: Level) -> Bot:
    """Returns the game's bot for a level. A missing `strong` is the generic search, and a missing `easy` is random."""
    if level in game.bots:
        return game.bots[level]
    return partial(search, game) if level == "strong" else game.bots.get("random", play_at_random)


def turn_from(
    game: Game,
    snapshot: Snapshot,
    random: Random,
    history: Iterable[Event] = (),
    budget: Budget = QUICK_BUDGET,
    actions: Sequence[ActionJson] = (),
) -> Turn:
    """Returns the `Turn` for the snapshot's seat, or for the referee if it has none. The time to think starts now."""
    seat, options = snapshot["you"]["seat"], game.read_options(snapshot["options"])
    if seat is not None and snapshot["clocks"]:
        budget = budget._replace(seconds=min(budget.seconds, _left_on_clock(snapshot, seat) * CLOCK_SHARE))
    view = seat_view(State.read(snapshot), game.layout(options), NOBODY if seat is None else seat, options)
    return turn_in_view(game, view, random, history, budget, actions)


def _left_on_clock(snapshot: Snapshot, seat: int) -> float:
    """A seat's entry in `clocks` stands still in a turn of several actions, such as refused tries in Phantom Go."""
    ends = [timer["ends_at"] for timer in snapshot["timers"] if (timer["kind"], timer["seat"]) == ("clock", seat)]
    return min([snapshot["clocks"][seat], *(max(0, seconds_between(snapshot["updated_at"], end)) for end in ends)])


def turn_in_view(
    game: Game, view: View, random: Random, history: Iterable[Event], budget: Budget, actions: Sequence[ActionJson]
) -> Turn:
    seconds, playouts, clock = budget
    end = clock() + seconds
    remembered = viewpoint_of(view).history = list(history)[-REMEMBERED_EVENTS:]
    legal, open_moves = offers(game, view)
    forms = [move.description for move in open_moves]
    return Turn(view, legal, random, remembered, seconds, playouts, lambda: clock() >= end, forms, actions)


def warm_up(game: Game) -> None:
    if game.warm_up:
        game.warm_up()


def ask_bot(bot: Bot, turn: Turn) -> Action:
    """Returns the bot's action, which must be on offer: any other could resign the game, or not end the turn."""
    action = _as_action(bot(turn), turn)
    sent = dump_action(action)
    if any(form["type"] == sent["type"] for form in turn.forms):
        try:
            return accepted(action, turn.view)
        except Refused as refusal:
            raise RulesError(f"Its {sent['type']!r} does not fit the form: {refusal.message}") from None
    action.check(turn.view)
    if action.listed_as(turn.view) not in turn.legal:
        raise RulesError(f"Its {sent['type']!r} is not on offer. Return one of turn.legal.")
    return action


def _as_action(chosen: Action | ActionJson, turn: Turn) -> Action:
    """A bot may also answer in JSON, as it has its actions from an `Env`."""
    if not isinstance(chosen, dict):
        return chosen
    for model in set(map(type, turn.legal)):
        if action_type(model) == chosen.get("type"):
            return parse_action(model, chosen)
    raise RulesError(f"Its {chosen.get('type')!r} is not on offer. Return one of turn.legal.")


def think(
    game: Game,
    snapshot: Snapshot,
    level: Level | None,
    random: Random,
    history: Iterable[Event] = (),
    budget: Budget = QUICK_BUDGET,
    talk: Sequence[Heard] = (),
    say: Callable[[Remark | None], None] = say_nothing,
) -> Action:
    """Returns the action of the bot of that level. For None, returns the referee's action."""
    turn = turn_from(game, snapshot, random, history, budget)
    if level is not None:
        return ask_bot(bot_for(game, level), replace(turn, talk=talk, say=say))
    return game.referee(turn) if game.referee else turn.legal[0]
