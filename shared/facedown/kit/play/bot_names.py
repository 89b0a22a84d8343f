"""What the server's bots are called. A name is only for people to read: a bot is known by its id and its level."""

from collections.abc import Iterable, Iterator
from itertools import chain, count

# Each starts with another letter, which may be all that fits on a small plate. Stored games replay with these.
_NAMES = (
    *("Ampbot", "Boltbot", "Cogbot", "Dialbot", "Echobot", "Fusebot", "Gearbot", "Hexbot"),
    *("Ionbot", "Jetbot", "Kilobot", "Luxbot", "Magbot", "Nanobot", "Ohmbot", "Pixbot"),
)


def free_bot_names(taken: Iterable[str]) -> Iterator[str]:
    """Yields the names that are not taken, in a fixed order, so that a name tells nothing of a bot or its cards."""
    folded = {name.casefold() for name in taken}
    numbered = (f"Bot {number}" for number in count(len(_NAMES) + 1))
    return (name for name in chain(_NAMES, numbered) if name.casefold() not in folded)
