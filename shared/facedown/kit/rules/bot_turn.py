"""What a bot is given to think with."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from sys import maxsize
from typing import NamedTuple

from facedown.kit.core.state import State
from facedown.kit.rules.actions import Action
from facedown.kit.rules.channels import Remark
from facedown.kit.table.view import View, viewpoint_of
from facedown.protocol.events import Event
from facedown.protocol.views import ActionJson, Form

THINK_SECONDS = 0.2
REMEMBERED_EVENTS = 2000


class Heard(NamedTuple):
    """A line of talk. `moves` counts the actions that had been taken before it was said, except in secret turns."""

    seat: int
    text: str
    channel: str
    moves: int


def say_nothing(remark: Remark | None) -> None:
    """Is a `Turn.say` where nobody listens."""


def seat_names(state: State) -> list[str]:
    return [each["user"]["name"] if each["user"] else f"Seat {each['seat'] + 1}" for each in state.seats]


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
    talk: Sequence[Heard] = ()
    """What the seats have said since the start, oldest first, in the channels that this seat may read."""
    say: Callable[[Remark | None], None] = say_nothing
    """Sets what the bot says before this move, in place of the game's `bots_say`. With None, it is silent."""

    @property
    def names(self) -> list[str]:
        """The name of whoever has each seat."""
        return seat_names(viewpoint_of(self.view).state)

    def batches(self, size: int = 1, most: int | None = None) -> Iterator[int]:
        """Yields how many playouts to do next: `size` at a time, at least once, until time is up or `most` are done."""
        left = self.playouts or most or maxsize
        while left:
            yield (batch := min(size, left))
            left -= batch
            if self.playouts is None and self.time_is_up():
                return


Bot = Callable[[Turn], Action]
