"""Naming the bots at a table."""

from collections.abc import Iterable, Iterator
from itertools import chain, count

from facedown.protocol.bot_names import BOT_NAMES


def free_bot_names(taken: Iterable[str]) -> Iterator[str]:
    """Yields the names that are not taken, in a fixed order, so that a name tells nothing of a bot or its cards."""
    folded = {name.casefold() for name in taken}
    numbered = (f"Bot {number}" for number in count(len(BOT_NAMES) + 1))
    return (name for name in chain(BOT_NAMES, numbered) if name.casefold() not in folded)
