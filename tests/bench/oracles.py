"""Compares built-in games with other people's engines: `make bench ARGS=oracles`.

For some games only, name them: `python -m tests.bench.oracles holdem`. CI runs a sample of each comparison.
"""

import argparse
from importlib import import_module
from typing import NamedTuple


class Check(NamedTuple):
    module: str
    """Its `compare(count, seed)` raises at the first disagreement, and returns counts of what it compared, by name."""
    count: int
    what: str


CHECKS: dict[str, Check] = {
    "holdem": Check("tests.games.holdem.against_pokerkit", 10_000, "hands with pokerkit"),
    "fireworks": Check("tests.games.fireworks.against_openspiel", 1000, "games with OpenSpiel"),
    "hearts": Check("tests.games.hearts.against_openspiel", 1000, "games with OpenSpiel"),
}


def run(kinds=(), seed=0):
    for kind in kinds or CHECKS:
        module, count, what = CHECKS[kind]
        counts = import_module(module).compare(count, seed)
        print(f"{kind} agrees on {count:,} {what}", flush=True)
        for name, number in sorted(counts.items()):
            print(f"  {name}: {number:,}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", help=f"by default all of: {', '.join(CHECKS)}")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    if unknown := set(arguments.kinds) - set(CHECKS):
        parser.error(f"there is no outside check of {unknown.pop()!r}")
    run(arguments.kinds, arguments.seed)
