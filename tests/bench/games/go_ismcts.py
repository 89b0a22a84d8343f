"""`strong` against OpenSpiel's ISMCTS at equal processor time: `python -m tests.bench.games.go_ismcts --games 100`.

OpenSpiel's `phantom_go` has no `resample_from_infostate`, and `pyspiel.ISMCTSBot` cannot be given a resampler, so that
bot does not run on it. This is OpenSpiel's Python bot, with a resampler that uses only what its seat knows. It searches
in OpenSpiel's `phantom_go`, and its random games run in OpenSpiel's C++. Resampling is not counted in its time.
"""

import time
from contextlib import contextmanager

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from facedown.games.phantom_go.rules.board import EMPTY, STONES, place
from facedown.games.phantom_go.rules.play import Pass, Place
from facedown.kit.testing.arena import Entrant
from tests.bench.games.go_gnugo import known_board
from tests.bench.games.go_match import KOMI, SIZE, match_parser, play_match

GAME = pyspiel.load_game("phantom_go", {"board_size": SIZE, "komi": KOMI})
PASS = SIZE * SIZE
EXPLORATION = 1.0
WORLDS = 30
"""How many placements of the unseen stones each search draws its simulations from."""


class CompiledRollouts(RandomRolloutEvaluator):
    """The same random games as OpenSpiel's Python evaluator plays, but in C++."""

    def __init__(self, seed):
        super().__init__()
        self._bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in (0, 1)]

    def evaluate(self, state):
        return pyspiel.evaluate_bots(state.clone(), self._bots, 0)


def resample(view, random):
    """Returns a state with the seat's stones, the enemy stones that it has found, and the others at random."""
    seat, known = view.seat, known_board(view)
    board = known
    for point in random.sample(range(PASS), PASS):
        if board.count(STONES[1 - seat]) >= view["stones"][1 - seat]:
            break
        if (placed := place(board, point, 1 - seat)) and not placed.captured:
            board = placed.board
    stones = [[point for point, content in enumerate(board) if content == stone] for stone in STONES]
    # If the enemy has just passed, the state must end with that pass, so one own stone is kept to come before it.
    ending = [stones[seat].pop(), PASS] if view["passes"] and stones[seat] else []
    state = state_with(stones, seat)
    for point, content in enumerate(known):
        if content not in (EMPTY, STONES[seat]):
            # A refused try is how a player of OpenSpiel's game comes to see a stone.
            state.apply_action(point)
    for action in ending:
        state.apply_action(action)
    return state


def state_with(stones, seat):
    """Returns a state with each colour's stones and `seat` to move. The colour with fewer stones begins by passing."""
    rounds = max(len(stones[0]), len(stones[1]) + seat)
    moves = [[PASS] * (count - len(own)) + own for own, count in zip(stones, (rounds, rounds - seat), strict=True)]
    state = GAME.new_initial_state()
    for number in range(2 * rounds - seat):
        state.apply_action(moves[number % 2][number // 2])
    return state


class Ismcts:
    def __init__(self, seed):
        self._bot = ISMCTSBot(
            GAME,
            CompiledRollouts(seed),
            EXPLORATION,
            max_simulations=2,
            random_state=np.random.RandomState(seed),
            use_observation_string=True,
        )
        self.searches = self.simulations = 0

    def __call__(self, turn):
        if turn.view.phase == "counting" or len(turn.legal) == 1:
            return turn.legal[0]
        worlds = [resample(turn.view, turn.random) for _ in range(WORLDS)]
        self._bot.set_resampler(lambda state, seat: turn.random.choice(worlds).clone())
        # The bot has no time limit of its own, so it is started with two simulations and then kept going.
        end = time.process_time() + turn.seconds
        self._bot.run_search(worlds[0])
        while time.process_time() < end:
            self._bot.run_simulation(self._bot.sample_root_state(worlds[0]))
        root = self._bot.lookup_node(worlds[0])
        self.searches += 1
        self.simulations += root.total_visits
        offered = {each.y * SIZE + each.x if isinstance(each, Place) else PASS: each for each in turn.legal}
        tried = {
            action: (child.visits, child.value()) for action, child in root.child_info.items() if action in offered
        }
        return offered[max(tried, key=tried.get)] if tried else Pass()


@contextmanager
def ismcts_for(number):
    bot = Ismcts(number)
    yield Entrant("ISMCTS", bot)
    print(f"ISMCTS ran {bot.simulations // max(bot.searches, 1)} simulations a try. ", end="")


if __name__ == "__main__":
    play_match(match_parser(__doc__).parse_args(), ismcts_for)
