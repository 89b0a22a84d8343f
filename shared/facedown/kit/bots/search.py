"""The `strong` bot of a game that has none of its own: it tries its actions in worlds that fit what it has seen."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from math import sqrt
from statistics import fmean, stdev

from facedown.kit.bots.evaluation import standing, worth_of_a_point
from facedown.kit.bots.memory import recall
from facedown.kit.bots.playout import Rehearsal
from facedown.kit.bots.sampling import sample_state
from facedown.kit.core.state import State
from facedown.kit.rules.actions import Action
from facedown.kit.rules.game import Game
from facedown.kit.rules.thinking import Turn

HORIZON = 30
"""A playout stops after so many actions if there are scores to judge it by."""
LONGEST = 200
NOISE = 0.05
"""How often a seat in a playout strays from `easy`."""
DOUBT = 1.0
"""By how many standard errors an action must beat `easy`'s choice."""
FEWEST_WORLDS = 4
"""Fewer are no evidence against `easy`'s choice."""
PLAYOUTS_PER_ACTION = 200
"""At most, on average."""


def search(game: Game, turn: Turn) -> Action:
    if len(turn.legal) == 1:
        return turn.legal[0]
    advice = _advice(game, turn)
    actions = turn.random.sample(turn.legal, len(turn.legal))
    actions.sort(key=lambda action: action != advice)
    results: list[list[float]] = [[] for _ in actions]
    trials = _Trials(game, turn, actions, results)
    wanted = _halving(results)
    for _ in turn.batches(1, PLAYOUTS_PER_ACTION * len(actions)):
        trials.run(next(wanted))
    return actions[_choice(results, advised=advice is not None)]


def _advice(game: Game, turn: Turn) -> Action | None:
    """What `easy` would do. Its faults are reported when it plays under its own name."""
    if easy := game.bots.get("easy"):
        with suppress(Exception, SystemExit):
            if (action := easy(turn).listed_as(turn.view)) in turn.legal:
                return action
    return None


def _any_type(turn: Turn) -> Action:
    """At random, but the type first: one way to call a bluff must not drown among fifty ways to raise it."""
    chosen = turn.random.choice(list(dict.fromkeys(map(type, turn.legal))))
    return turn.random.choice([action for action in turn.legal if type(action) is chosen])


class _Trials:
    """Fills `results[action][world]`. Every action meets the same worlds and the same luck, in the same order."""

    def __init__(self, game: Game, turn: Turn, actions: list[Action], results: list[list[float]]) -> None:
        self._game, self._turn, self._actions, self._results = game, turn, actions, results
        self._memory = recall(turn.history)
        self._point = worth_of_a_point(game, len(turn.view.seats), turn.view.options.model_dump_json())
        self._worlds: list[tuple[State, int]] = []

    def run(self, action: int) -> None:
        """One more playout. Action 0 opens a new world, unless the rules raise in it: a guess may be impossible."""
        turn, results = self._turn, self._results
        if action == 0:
            with suppress(Exception, SystemExit):
                world = sample_state(self._game, turn.view, turn.random, self._memory), turn.random.getrandbits(64)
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
        table = Rehearsal(self._game, state, view._layout, view.options, seed)
        scores, draws = table.current_scores(), state.draws
        table.take(self._actions[action], view.seat)
        for steps in range(1, LONGEST):
            if table.result:
                break
            if table._state.draws != draws or steps >= HORIZON:
                # A round has been scored and the next one dealt: what follows is mostly luck.
                now, draws = table.current_scores(), table._state.draws
                if now is not None and (now != scores or steps >= HORIZON):
                    break
            if turn.playouts is None and turn.time_is_up():
                raise _OutOfTime
            table.step(self._game.bots.get("easy", _any_type), NOISE)
        return standing(table, view.seat, self._point)


class _OutOfTime(Exception):
    pass


def _halving(results: list[list[float]]) -> Iterator[int]:
    """Whose playout is next. The worse half drops out and the rest meet twice as many worlds, until one is left.

    Then all start again with twice as many, as the time that is left is unknown. Action 0 is the yardstick, and stays.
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
    """The best of those that got furthest, if it beats action 0: clearly, where that is `easy`'s choice."""
    most = max(map(len, results[1:]))
    if most < (FEWEST_WORLDS if advised else 1):
        return 0
    # The time may have run out in the middle of a world.
    shared = max(1, most - 1)
    finalists = [action for action in range(1, len(results)) if len(results[action]) >= shared]
    best = max(finalists, key=lambda action: (sum(results[action][:shared]), fmean(results[action])))
    gains = [value - yardstick for value, yardstick in zip(results[best], results[0], strict=False)]
    margin = DOUBT * stdev(gains) / sqrt(len(gains)) if advised else 0
    return best if fmean(gains) > margin else 0
