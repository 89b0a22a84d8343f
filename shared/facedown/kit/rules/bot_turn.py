"""What a bot is given to think with."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from sys import maxsize

from facedown.kit.rules.actions import Action
from facedown.kit.table.view import View
from facedown.protocol.events import Event
from facedown.protocol.views import ActionJson, Form

THINK_SECONDS = 0.2
REMEMBERED_EVENTS = 2000


@dataclass(frozen=True)
class Turn:
    """All that a bot is given."""

    view: View
    legal: Sequence[Action]
    random: Random
    history: Sequence[Event]
    """What the seat has been told, oldest first: at most the last `REMEMBERED_EVENTS`."""
    seconds: float
    """How long the bot may think."""
    playouts: int | None
    """If set, a search does this many playouts and ignores the time, so that its move can be repeated."""
    time_is_up: Callable[[], bool]
    forms: Sequence[Form] = ()
    """The open moves, as a client is sent them. `legal` has only samples of these."""
    actions: Sequence[ActionJson] = ()
    """The seat's own actions so far, oldest first. A bot that runs inside a server is given none."""

    def batches(self, size: int = 1, most: int | None = None) -> Iterator[int]:
        """Yields how many playouts to do next: `size` at a time, at least once, until time is up or `most` are done."""
        left = self.playouts or most or maxsize
        while left:
            yield (batch := min(size, left))
            left -= batch
            if self.playouts is None and self.time_is_up():
                return


Bot = Callable[[Turn], Action]
