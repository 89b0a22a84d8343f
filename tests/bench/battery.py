"""Times the battery at a game's least and greatest seat count: `python -m tests.bench.battery KIND...`."""

import argparse
import sys
import time
from multiprocessing import Pool

from facedown.games.catalog import installed_games
from facedown.kit.battery import check_one, combine


def timed(kind, seats, seed):
    game, began = installed_games()[kind], time.process_time()
    return check_one(game, seats, seed), time.process_time() - began


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="+", choices=installed_games())
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    has_failed = False
    with Pool() as pool:
        for kind in arguments.kinds:
            counts = installed_games()[kind].seats
            for seats in sorted({min(counts), max(counts)}):
                runs = pool.starmap(timed, [(kind, seats, seed) for seed in range(arguments.games)], chunksize=1)
                report, seconds = combine(report for report, _ in runs), sum(seconds for _, seconds in runs)
                has_failed |= report.failure is not None
                verdict = report.failure or f"every law holds in {len(runs)} games and {report.tally['steps']:,} steps"
                print(f"{kind}, {seats} seats, {seconds / len(runs):.2f} s a game: {verdict}", flush=True)
    sys.exit(has_failed)
