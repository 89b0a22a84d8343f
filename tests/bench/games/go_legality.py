"""Compares Phantom Go's referee with GNU Go on random tries: `python -m tests.bench.games.go_legality`."""

from tests.games.phantom_go.gnugo import compare_tries

TRIES = {5: 50_000, 9: 30_000, 13: 12_000, 19: 8_000}

if __name__ == "__main__":
    for size, tries in TRIES.items():
        print(f"{size}x{size} agrees:", dict(compare_tries(size, tries, seed=size)), flush=True)
