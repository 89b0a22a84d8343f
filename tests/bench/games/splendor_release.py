"""Splendor's `strong` against that of the first release: `python -m tests.bench.games.splendor_release --games 200`.

The other bot's code is taken from git history. It fills every other seat, and each deal is played from each seat.
"""

import argparse
import importlib
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from facedown.games.splendor import splendor, thinking
from facedown.kit.bots.thinking import Budget
from facedown.kit.testing.arena import Entrant, play
from facedown.kit.testing.arena_figures import rate

RELEASE = "2344f7b"
MODULES = ("model", "policy", "reading", "search", "thinking")


def released_thinking(folder):
    """Its search comes from the release, and the rules that it imports from today's code."""
    (folder / "released").mkdir()
    for name in MODULES:
        command = ["git", "show", f"{RELEASE}:shared/facedown/games/splendor/{name}.py"]
        text = subprocess.run(command, check=True, capture_output=True, text=True, cwd=Path(__file__).parent).stdout
        text = re.sub(rf"facedown\.games\.splendor(?=( import |\.)({'|'.join(MODULES)})\b)", "released", text)
        (folder / "released" / f"{name}.py").write_text(text)
    sys.path.append(str(folder))
    return importlib.import_module("released.thinking")


def measure(released, seats, games, seconds):
    spent, moves, won = Counter(), Counter(), 0.0

    def timed(name, bot):
        def choose(turn):
            start = time.process_time()
            action = bot(turn)
            spent[name] += time.process_time() - start
            moves[name] += 1
            return action

        return Entrant(name, choose)

    entrants = [timed("ours", thinking.strong), *[timed("theirs", released.strong)] * (seats - 1)]
    for number in range(games):
        winners = play(splendor, entrants, number, {}, Budget(seconds, None, time.process_time))
        won += (0 in winners) / len(winners)
        if (number + 1) % (5 * seats) == 0 or number + 1 == games:
            share, low, high = rate(won, number + 1)
            ours, theirs = (spent[name] / moves[name] for name in ("ours", "theirs"))
            print(
                f"{seats} seats, {number + 1} games: {share:.1%} ({low:.0%} to {high:.0%}); "
                f"{ours:.3f} s a move against {theirs:.3f} s",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", choices=splendor.seats, default=[2])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--think", type=float, default=0.2, help="processor seconds a move, for both")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        theirs = released_thinking(Path(temporary))
        theirs.warm_up()
        thinking.warm_up()
        for count in arguments.seats:
            measure(theirs, count, arguments.games, arguments.think)
