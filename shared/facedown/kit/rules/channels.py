"""A game's own channels of talk, and what its bots say there."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from facedown.kit.core.declarations import RulesError
from facedown.kit.rules.groups import Group
from facedown.kit.table.view import View
from facedown.protocol.chat import CHANNEL_NAME, OBSERVERS, TABLE, WATCHERS
from facedown.protocol.rules import ChannelRule


@dataclass(frozen=True)
class Channel:
    """Each function is given one seat's own view, so what it decides tells that seat nothing new.

    A channel named `table` only narrows who writes to the channel that every game has.
    """

    name: str
    label: str = ""
    _: KW_ONLY
    readers: str | Callable[[View], bool] | None = None
    """A group's name, or a function that says whether the view's seat reads. Without it, every seat does."""
    writers: Callable[[View], bool] | None = None
    """A function that says whether the view's seat, which reads, may also write now. Without it, every reader may."""
    reason: str = "You cannot write here now."
    """What a reader who may not write is told."""

    def is_read_by(self, view: View) -> bool:
        if isinstance(self.readers, str):
            return view.seat in view.members(self.readers)
        return self.readers is None or bool(self.readers(view))

    def lets_write(self, reader: View) -> bool:
        return self.writers is None or bool(self.writers(reader))

    def rule(self) -> ChannelRule:
        return {"name": self.name, "label": self.label or self.name.replace("_", " ").capitalize()}


@dataclass(frozen=True)
class Remark:
    """What a bot says. With `seats={"wolf": 3}`, `{wolf}` in the text becomes the name of whoever has seat 3."""

    text: str
    _: KW_ONLY
    channel: str = TABLE
    seats: Mapping[str, int] = field(default_factory=dict)


def check_channels(channels: Sequence[Channel], groups: Sequence[Group]) -> None:
    names = [channel.name for channel in channels]
    for channel in channels:
        name, readers = channel.name, channel.readers
        if not (isinstance(name, str) and re.fullmatch(CHANNEL_NAME, name)):
            raise RulesError(f"Name the channel {name!r} with up to 32 lower-case letters, digits and underscores.")
        if name in (WATCHERS, OBSERVERS) or names.count(name) > 1:
            raise RulesError(f"The channel name {name!r} is taken. Give each channel its own.")
        if not (isinstance(channel.label, str) and isinstance(channel.reason, str)):
            raise RulesError(f"Give the channel {name!r} its label and its reason= as text.")
        if name == TABLE and readers is not None:
            raise RulesError("Everyone reads the channel 'table'. Give it only writers=, or declare another channel.")
        if not (readers is None or callable(readers) or readers in [group.name for group in groups]):
            raise RulesError(
                f"The channel {name!r} is read by {readers!r}. Name one of the game's groups "
                f"({', '.join(group.name for group in groups) or 'it has none'}), or a function of a view."
            )
        if not (channel.writers is None or callable(channel.writers)):
            raise RulesError(f"Give the channel {name!r} a function of a view as writers=.")
