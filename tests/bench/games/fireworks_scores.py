"""Measures what tables of Fireworks bots score on the same deals: `python -m tests.bench.games.fireworks_scores`.

The arena plays each deal once for every seat, which among equal bots only repeats the game.
"""

import argparse
import time
from statistics import fmean, stdev

from facedown.games.fireworks import fireworks
from facedown.kit.bots.thinking import Budget
from facedown.kit.play.simulation import Setting
from facedown.kit.testing.arena import Entrant, play_out


def score(levels, deal):
    """The first bot's seat changes from deal to deal."""
    seats, entrants = len(levels), [Entrant(level, fireworks.bots[level]) for level in levels]
    setting, budget = Setting.checked(fireworks, seats, {}), Budget(clock=time.process_time)
    return play_out(setting, entrants, deal * seats + deal % seats, budget).state.result["scores"][0]


def margin(samples):
    return 1.96 * stdev(samples) / len(samples) ** 0.5


def summary(scores):
    return f"mean {fmean(scores):.2f} ± {margin(scores):.2f}, lowest {min(scores)}, {scores.count(25)} perfect"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", choices=fireworks.seats, default=fireworks.seats)
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    if arguments.games < 2:
        parser.error("a spread takes at least 2 games")
    deals = range(arguments.games)
    for seats in arguments.seats:
        all_easy = [score(["easy"] * seats, deal) for deal in deals]
        print(f"{seats} seats, all easy: {summary(all_easy)}", flush=True)
        for name, strong in ("all strong", seats), ("one strong", 1):
            scores = [score(["strong"] * strong + ["easy"] * (seats - strong), deal) for deal in deals]
            gains = [own - easy for own, easy in zip(scores, all_easy, strict=True)]
            print(f"{seats} seats, {name}: {summary(scores)}; {fmean(gains):+.2f} ± {margin(gains):.2f}", flush=True)
