"""Trains Splendor's network from nothing, on one core, and saves it in the form of `network.npz`."""

import argparse
import time
from collections.abc import Iterator
from math import cos, pi
from pathlib import Path

import numpy as np

from facedown.games.splendor.network import Network, save_network
from facedown.games.splendor.search import new_tree
from facedown.games.splendor.training.learning import BATCH, Learner
from facedown.games.splendor.training.self_play import LESSON, play_game

GAMES = 40_000
SEATS = (2, 2, 2, 3, 2, 2, 2, 2, 2, 4)
"""One game is played with each of these seat counts, and then the network learns."""
FEWEST_DESCENTS, MOST_DESCENTS = 16, 112
"""A search grows longer as the network gets better."""
EXPLORATION = 0.5
LESSONS_KEPT = 600_000
REPEATS = 6
"""How often a lesson is learned from, on average."""
FIRST_RATE, LAST_RATE = 1e-3, 3e-5
REPORTS = 20


def train(games: int, seed: int) -> Iterator[tuple[Network, str]]:
    """Yields the network so far, and a line about it, `REPORTS` times."""
    random = np.random.default_rng(seed)
    learner, tree = Learner(random), new_tree(10 * MOST_DESCENTS, EXPLORATION)
    lessons, count, rounds = np.zeros(LESSONS_KEPT, LESSON), 0, max(1, games // len(SEATS))
    losses, lengths = [], []
    for done in range(1, rounds + 1):
        progress, before = done / rounds, count
        descents = round(FEWEST_DESCENTS + progress * (MOST_DESCENTS - FEWEST_DESCENTS))
        for seats in SEATS:
            game = play_game(tree, learner.network, seats, descents, random)
            lessons[np.arange(count, count + len(game)) % LESSONS_KEPT] = game
            count += len(game)
            lengths.append(len(game) / seats)
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 + cos(pi * progress)) / 2
        # The older two thirds were played by a much weaker network.
        oldest = max(count - LESSONS_KEPT, min(before, 2 * count // 3))
        for _ in range(REPEATS * (count - before) // BATCH):
            losses.append(learner.learn(lessons, random.integers(oldest, count, BATCH) % LESSONS_KEPT, rate))
        if done * REPORTS // rounds > (done - 1) * REPORTS // rounds:
            values, policy = np.mean(losses, axis=0) / BATCH
            played = f"{done * len(SEATS):,} games, {count:,} positions, {np.mean(lengths):.1f} moves a seat"
            yield learner.network, f"{played}; loss {values:.3f} for values and {policy:.3f} for moves"
            losses, lengths = [], []


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m facedown.games.splendor.training", description=__doc__)
    parser.add_argument("file", type=Path, help="where to save the weights, after each twentieth of the games")
    parser.add_argument("--games", type=int, default=GAMES, help="how many games to play (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if arguments.games < 1 or arguments.seed < 0:
        parser.error("--games must be at least 1, and --seed at least 0")
    if arguments.file.is_dir() or not arguments.file.parent.is_dir():
        parser.error(f"{arguments.file} must name a file in a folder that exists")
    for network, report in train(arguments.games, arguments.seed):
        save_network(network, arguments.file)
        print(f"{time.process_time() / 60:.1f} min: {report}", flush=True)


if __name__ == "__main__":
    main()
