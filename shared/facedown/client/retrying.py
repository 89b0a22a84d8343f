"""When, and how soon, to try again."""

import random
from collections.abc import Iterator

PASSING = ("UNAVAILABLE", "RATE_LIMITED")


def pauses() -> Iterator[float]:
    """With jitter, so that a server that comes back is not met by all its clients at once."""
    longest = 0.1
    while True:
        yield random.uniform(longest / 2, longest)
        longest = min(2 * longest, 2.0)
