"""Measures what a table of Fireworks bots scores: `python -m tests.bench.fireworks_scores`.

The arena plays each deal once for every seat, which among equal bots only repeats the game.
"""

import argparse
from statistics import fmean, stdev

from facedown.games.fireworks import fireworks
from facedown.kit.testing import Position


def score(seats, seed):
    position = Position(fireworks, seats=seats, seed=seed)
    while not position.result:
        position.step("easy")
    return position.result["scores"][0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", choices=fireworks.seats, default=fireworks.seats)
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    if arguments.games < 2:
        parser.error("a spread takes at least 2 games")
    for seats in arguments.seats:
        scores = [score(seats, seed) for seed in range(arguments.games)]
        margin = 1.96 * stdev(scores) / len(scores) ** 0.5
        print(
            f"{seats} seats: mean {fmean(scores):.1f} ± {margin:.1f}, lowest {min(scores)}, "
            f"{scores.count(25)} of {len(scores)} perfect",
            flush=True,
        )
