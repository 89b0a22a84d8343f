"""How well a review's estimates foretell the winner: `python -m tests.bench.games.chances hearts --games 20`.

Every seat plays as `easy`. Seat 0's chance is estimated at a few of its decisions, spread over each game.
"""

import argparse
import json
import time
from random import Random
from statistics import fmean, median, stdev

from facedown.games.catalog import installed_games
from facedown.kit.bots.chances import estimate, practise
from facedown.kit.bots.simulated import at_next_choice, turn_of
from facedown.kit.bots.thinking import Budget, ask_bot, bot_for
from facedown.kit.play.simulation import Setting, Simulation, seed_bytes

SHARES = (0.25, 0.5, 0.75, 0.95)


def measure(game, seats, options, seed):
    """Returns seat 0's estimates, and its share of the win."""
    random, decisions = Random(seed), []
    now = Simulation.start(Setting.checked(game, seats, options), seed_bytes(seed))
    while not (now := at_next_choice(now)).state.result:
        seat = random.choice(now.state.active)
        if seat == 0:
            decisions.append(now)
        now = now.after(ask_bot(bot_for(game, "easy"), turn_of(now, seat, random)), seat)
    estimates = []
    for share in SHARES if decisions else ():
        then = decisions[int(share * len(decisions))]
        practise(game, turn_of(then, 0, random).view)
        estimates.append(estimate(game, turn_of(then, 0, random, Budget(clock=time.process_time))))
    return estimates, {"won": 1, "drawn": 0.5}.get(now.state.result["outcomes"][0], 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--options", type=json.loads, default={})
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    game = installed_games()[given.kind]
    seats = min(game.seats)
    games = [measure(game, seats, given.options, given.seed + n) for n in range(given.games)]
    even = 1 / 2 if game.sides else 1 / len(set(game.open_sides(seats)))
    errors = [fmean(((each or {"value": even})["value"] - won) ** 2 for each in made) for made, won in games if made]
    margins = [each.get("margin", 0) for made, _ in games for each in made if each]
    print(
        f"{given.kind}: Brier score {fmean(errors):.3f} ± {2 * stdev(errors) / len(errors) ** 0.5:.3f}, "
        f"against {fmean((even - won) ** 2 for _, won in games):.3f} for even chances; "
        f"median margin {median(margins):.2f}; {len(margins)} estimates at {len(errors) * len(SHARES)} decisions"
    )


if __name__ == "__main__":
    main()
