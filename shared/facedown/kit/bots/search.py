"""The `strong` bot of a game that has none of its own: it tries its actions in worlds that fit what it has seen."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from math import sqrt
from statistics import fmean, stdev

from facedown.kit.bots.evaluation import evaluate, point_value
from facedown.kit.bots.playout import Playout
from facedown.kit.bots.sampling import sample_state
from facedown.kit.core.state import State
from facedown.kit.rules.actions import Action, action_type
from facedown.kit.rules.bot_turn import Turn
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import accepted
from facedown.kit.table.view import viewpoint_of

HORIZON = 30
"""A playout stops after so many actions if there are scores to judge it by."""
LONGEST = 200
"""Every playout stops after so many actions."""
NOISE = 0.05
"""How often a seat in a playout plays at random, instead of as `easy` would."""
DOUBT = 1.0
"""By how many standard errors an action must beat `easy`'s choice."""
FEWEST_WORLDS = 4
"""An action must have been tried in this many sampled worlds before it can replace `easy`'s choice."""
PLAYOUTS_PER_ACTION = 200
"""A search stops, even with time to spare, once it has averaged this many playouts for each action."""


def search(game: Game, turn: Turn) -> Action:
    if len(turn.legal) == 1 and not turn.forms:
        return turn.legal[0]
    advice = _advice(game, turn)
    actions = turn.random.sample(turn.legal, len(turn.legal))
    if advice is not None and advice not in actions:
        actions.append(advice)
    if len(actions) == 1:
        return actions[0]
    actions.sort(key=lambda action: action != advice)
    results: list[list[float]] = [[] for _ in actions]
    trials = _Trials(game, turn, actions, results)
    wanted = _halving(results)
    for _ in turn.batches(1, PLAYOUTS_PER_ACTION * len(actions)):
        trials.run(next(wanted))
    return actions[_choice(results, advised=advice is not None)]


def _advice(game: Game, turn: Turn) -> Action | None:
    """Returns what `easy` would do, or None. Its faults are ignored here, and reported when `easy` itself plays."""
    if easy := game.bots.get("easy"):
        with suppress(Exception, SystemExit):
            action = easy(turn)
            if any(form["type"] == action_type(type(action)) for form in turn.forms):
                return accepted(action, turn.view)
            if (action := action.listed_as(turn.view)) in turn.legal:
                return action
    return None


def _any_type(turn: Turn) -> Action:
    """Plays at random, but picks the type first, so that one way to call a bluff is as likely as fifty to raise."""
    chosen = turn.random.choice(list(dict.fromkeys(map(type, turn.legal))))
    return turn.random.choice([action for action in turn.legal if type(action) is chosen])


class _Trials:
    """Fills `results[action][world]`. Every action meets the same worlds and the same luck, in the same order."""

    def __init__(self, game: Game, turn: Turn, actions: list[Action], results: list[list[float]]) -> None:
        self._game, self._turn, self._actions, self._results = game, turn, actions, results
        self._point = point_value(game, len(turn.view.seats), turn.view.options.model_dump_json())
        self._worlds: list[tuple[State, int]] = []

    def run(self, action: int) -> None:
        """Does one more playout of the action with this index.

        Action 0 samples a new world. A guess may be impossible, so the world is dropped if the rules raise in it.
        """
        turn, results = self._turn, self._results
        if action == 0:
            with suppress(Exception, SystemExit):
                world = sample_state(self._game, turn.view, turn.random), turn.random.getrandbits(64)
                results[0].append(self._playout(0, *world))
                self._worlds.append(world)
            return
        number = len(results[action])
        try:
            results[action].append(self._playout(action, *self._worlds[number]))
        except _OutOfTime:
            pass
        except (Exception, SystemExit):
            results[action].append(results[0][number])

    def _playout(self, action: int, state: State, seed: int) -> float:
        turn, view = self._turn, self._turn.view
        playout = Playout(self._game, state, viewpoint_of(view).layout, view.options, seed)
        scores, draws = playout.current_scores(), state.draws
        playout.take(self._actions[action], view.seat)
        for steps in range(1, LONGEST):
            if playout.result:
                break
            if playout.state.draws != draws or steps >= HORIZON:
                # A round has been scored and the next one dealt: what follows is mostly luck.
                now, draws = playout.current_scores(), playout.state.draws
                if now is not None and (now != scores or steps >= HORIZON):
                    break
            if turn.playouts is None and turn.time_is_up():
                raise _OutOfTime
            playout.step(self._game.bots.get("easy", _any_type), NOISE)
        return evaluate(playout, view.seat, self._point)


class _OutOfTime(Exception):
    pass


def _halving(results: list[list[float]]) -> Iterator[int]:
    """Yields the index of the action to try next, by sequential halving.

    The worse half of the actions drops out and the rest meet twice as many worlds, until one is left. Then all start
    again with twice as many worlds, since the time that is left is unknown. Action 0 is the baseline, and always stays.
    """
    for start in count():
        field, worlds = list(range(1, len(results))), 2**start
        while field:
            for world in range(worlds):
                for action in (0, *field):
                    while len(results[action]) <= world:
                        yield action
            field.sort(key=lambda action: -sum(results[action][:worlds]))
            field, worlds = field[: (len(field) + 1) // 2] if len(field) > 1 else [], 2 * worlds


def _choice(results: list[list[float]], *, advised: bool) -> int:
    """Returns the index of the best of the actions that were tried most, or 0 if that action does not beat action 0.

    If action 0 is `easy`'s choice (`advised`), it must be beaten by a clear margin.
    """
    most = max(map(len, results[1:]))
    if most < (FEWEST_WORLDS if advised else 1):
        return 0
    # The time may have run out in the middle of a world.
    shared = max(1, most - 1)
    finalists = [action for action in range(1, len(results)) if len(results[action]) >= shared]
    best = max(finalists, key=lambda action: (sum(results[action][:shared]), fmean(results[action])))
    gains = [value - baseline for value, baseline in zip(results[best], results[0], strict=False)]
    margin = DOUBT * stdev(gains) / sqrt(len(gains)) if advised else 0
    return best if fmean(gains) > margin else 0
