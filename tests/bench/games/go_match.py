"""A match of `strong` against an outside program at 9x9 Phantom Go, under Facedown's referee."""

import argparse
import time

from facedown.games.phantom_go import phantom_go
from facedown.kit.bots.thinking import Budget
from facedown.kit.testing.arena import Entrant, play
from facedown.kit.testing.arena_figures import rate

SIZE = 9
KOMI = 7.5


def match_parser(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument(
        "--first", type=int, default=1, help="the number of the first game; odd games give strong Black"
    )
    parser.add_argument("--think", type=float, default=0.2, help="seconds of processor time for each try")
    return parser


def play_match(arguments, opponent_for):
    """Prints each game as it ends. `opponent_for(number)` is a context manager that gives that game's `Entrant`."""
    phantom_go.warm_up()
    strong, budget = Entrant("strong", phantom_go.bots["strong"]), Budget(arguments.think, clock=time.process_time)
    wins = 0
    for played, number in enumerate(range(arguments.first, arguments.first + arguments.games), 1):
        with opponent_for(number) as opponent:
            won = play(phantom_go, [strong, opponent], number - 1, {"size": SIZE, "komi": KOMI}, budget) == [0]
        wins += won
        share, low, high = rate(wins, played)
        print(
            f"Game {number}: strong {'won' if won else 'lost'} as {'Black' if number % 2 else 'White'}. "
            f"{wins} of {played} won, {share:.1%} (95%: {low:.1%} to {high:.1%})",
            flush=True,
        )
