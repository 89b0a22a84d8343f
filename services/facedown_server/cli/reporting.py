"""Telling whoever runs a command what is going on."""

import sys
from contextlib import suppress


def report(news: str) -> None:
    # The output may be on the disk that is full.
    with suppress(OSError):
        print(f"facedown: {news}", file=sys.stderr, flush=True)
