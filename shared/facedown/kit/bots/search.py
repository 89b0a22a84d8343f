"""The `strong` bot of a game that has none of its own: an information-set tree search on the game's real rules.

Every descent starts in a guess of the secrets, called a world. There is time for few descents, so the actions of the
first choice are compared in the same worlds and with the same luck. The choices below it are made in `tree.py`.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from math import sqrt
from statistics import fmean, stdev

from facedown.kit.bots.evaluation import evaluate, point_value
from facedown.kit.bots.playout import LONGEST, NOISE, Playout, Round
from facedown.kit.bots.practice import Practice, practice_for
from facedown.kit.bots.sampling import sample_state
from facedown.kit.bots.tree import Descent, Tree, of_any_type
from facedown.kit.core.state import State
from facedown.kit.rules.actions import Action, action_type
from facedown.kit.rules.bot_turn import Turn
from facedown.kit.rules.form_fields import Text
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import accepted, offers
from facedown.kit.table.view import viewpoint_of
from facedown.kit.table.viewpoint import NOBODY

HORIZON = 30
"""A playout stops after so many actions if there are scores to judge it by."""
FORECASTS = 3
"""Where practice has given a forecast, a playout stops after so many turns of the seat, and is worth their mean."""
DOUBT = 1.0
"""By how many standard errors an action must beat the advice, which is `easy`'s choice or else that of practice."""
FEWEST_WORLDS = 4
"""An action must have been tried in this many sampled worlds before it can replace the advice."""
PLAYOUTS_PER_ACTION = 200
"""A search stops, even with time to spare, once it has averaged this many playouts for each action."""
FORM_DRAWS, FORM_CHOICES = 150, 8
"""Where practice has given preferences, the open moves are filled in so often, and the best few of those are tried."""


def search(game: Game, turn: Turn) -> Action:
    if len(turn.legal) == 1 and not turn.forms:
        return turn.legal[0]
    # Practice goes on from move to move, so a search that must be repeatable does without it.
    is_timed = turn.playouts is None
    practice = practice_for(game, len(turn.view.seats), turn.view.options.model_dump_json()) if is_timed else None
    actions, is_advised = _candidates(game, turn, practice)
    if len(actions) == 1:
        return actions[0]
    results: list[list[float]] = [[] for _ in actions]
    trials = _Trials(game, turn, actions, results, practice)
    wanted, practised = _halving(results), 0
    for _ in turn.batches(1, PLAYOUTS_PER_ACTION * len(actions)):
        trials.run(next(wanted))
        # Until practice is finished, it gets as many steps as the search.
        while practice and practised < trials.steps and not practice.is_finished and not turn.time_is_up():
            practice.step()
            practised += 1
    return actions[_choice(results, advised=is_advised)]


def _candidates(game: Game, turn: Turn, practice: Practice | None) -> tuple[list[Action], bool]:
    """Returns the actions to try, and whether the first of them is advice."""
    advice, actions = _advice(game, turn), turn.random.sample(turn.legal, len(turn.legal))
    if advice is not None:
        return [advice, *(action for action in actions if action != advice)], True
    if not (practice and practice.has_preferences):
        return actions, False
    for action in practice.ranked(turn.view, _filled_forms(game, turn))[:FORM_CHOICES]:
        if action not in actions:
            actions.append(action)
    return practice.ranked(turn.view, actions), True


def _filled_forms(game: Game, turn: Turn) -> list[Action]:
    moves = offers(game, turn.view).open_moves if turn.forms else []
    # A text is drawn from odd words that are meant for checks, so a bot says only what the game suggests.
    moves = [move for move in moves if not any(isinstance(field, Text) for field in move.fields.values())]
    filled: list[Action | None] = []
    while moves and len(filled) < FORM_DRAWS and not turn.time_is_up():
        filled.append(turn.random.choice(moves).draw(turn.random))
    return [action for action in filled if action is not None]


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


def _at_random(turn: Turn) -> Action:
    return of_any_type(turn.legal, turn.random)


class _Trials:
    """Fills `results[action][world]`. Every action meets the same worlds and the same luck, in the same order."""

    def __init__(
        self, game: Game, turn: Turn, actions: list[Action], results: list[list[float]], practice: Practice | None
    ) -> None:
        self._game, self._turn, self._actions, self._results = game, turn, actions, results
        self._point = point_value(game, len(turn.view.seats), turn.view.options.model_dump_json())
        self._forecast = practice.forecast if practice and practice.has_forecasts else None
        self._bot, self._noise = game.bots.get("easy", _at_random), NOISE
        if practice and practice.has_preferences:
            self._bot, self._noise = practice.bot, 0
        self._worlds: list[tuple[State, int]] = []
        self._tree: Tree = {}
        self.steps = 0

    def run(self, action: int) -> None:
        """Does one more descent, from the action with this index.

        Action 0 samples a new world. A guess may be impossible, so the world is dropped if the rules raise in it.
        """
        turn, results = self._turn, self._results
        if action == 0:
            with suppress(Exception, SystemExit):
                world = sample_state(self._game, turn.view, turn.random), turn.random.getrandbits(64)
                results[0].append(self._descend(0, *world))
                self._worlds.append(world)
            return
        number = len(results[action])
        try:
            results[action].append(self._descend(action, *self._worlds[number]))
        except _OutOfTime:
            pass
        except (Exception, SystemExit):
            results[action].append(results[0][number])

    def _descend(self, action: int, state: State, seed: int) -> float:
        view = self._turn.view
        playout = Playout(self._game, state, viewpoint_of(view).layout, view.options, seed)
        this_round, descent = Round(playout), Descent(self._tree, playout, self._turn.random)
        descent.take(self._actions[action], view.seat)
        forecasts = self._play_on(playout, this_round, descent)
        values = {
            seat: fmean(forecasts[seat]) if seat in forecasts else evaluate(playout, seat, self._point)
            for seat in {view.seat, *descent.seats}
        }
        descent.record(values)
        return values[view.seat]

    def _play_on(self, playout: Playout, this_round: Round, descent: Descent) -> dict[int, list[float]]:
        """Plays until the playout can be judged. Returns the seats' forecasts, if it is to be judged by those."""
        turn, own = self._turn, self._turn.view.seat
        forecasts: dict[int, list[float]] = defaultdict(list)
        for steps in range(1, LONGEST):
            self.steps += 1
            if this_round.is_over():
                return {}
            if steps >= HORIZON and not self._forecast and playout.current_scores() is not None:
                break
            if turn.playouts is None and turn.time_is_up():
                raise _OutOfTime
            if (seat := playout.next_seat()) is None:
                descent.wait()
                continue
            if self._forecast and not descent.is_in_tree and (seat == own or seat in descent.seats):
                forecasts[seat].append(evaluate(playout, seat, self._point) + self._forecast(playout.state, seat))
                if seat == own and len(forecasts[seat]) == FORECASTS:
                    break
            advice = playout.choice(seat, self._bot, self._noise)
            descent.take(advice if seat == NOBODY else descent.choose(seat, advice), seat)
        return forecasts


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

    If action 0 is `advised`, it must be beaten by a clear margin.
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
