"""What has happened in a simulation, as a chain of steps that its copies share."""

from collections.abc import Callable, Iterator, Sequence
from sys import maxsize
from typing import Any, Self, cast

from facedown.kit.core.layout import Layout
from facedown.kit.core.masker import mask_events
from facedown.kit.core.record import StoredEvent
from facedown.kit.rules.actions import Action, dump_action
from facedown.protocol.events import Event, Moved, Shuffled
from facedown.protocol.views import ActionJson

Unlisted = tuple[Moved | Shuffled, Callable[[], list[Any]]]
"""An event that lacks its `cards`, and the function that lists them."""


class Past:
    """One step and those `before` it. Events are masked only when somebody asks, and then once for each viewer.

    `done` has the step's seat and action.
    """

    __slots__ = ("_events", "_unlisted", "before", "done", "told")

    def __init__(
        self,
        before: "Past | None",
        events: list[StoredEvent],
        done: Sequence[tuple[int, Action | ActionJson]] = (),
        unlisted: Sequence[Unlisted] = (),
    ) -> None:
        self.before = before
        self.done = done
        self.told: dict[str, list[Event]] = {}
        self._events, self._unlisted = events, unlisted

    @classmethod
    def in_one_step(cls, done: Sequence[tuple[int, ActionJson]], told: dict[str, list[Event]]) -> Self:
        """Returns a past that was made up or unpickled, of which only each viewer's events are known."""
        past = cls(None, [], done)
        past.told = told
        return past

    @property
    def events(self) -> list[StoredEvent]:
        for event, cards in self._unlisted:
            event["cards"] = cards()
        self._unlisted = ()
        return self._events

    def events_of(self, viewer: str, layout: Layout, most: int = maxsize) -> list[Event]:
        """Returns the last `most` events that the viewer was told, oldest first."""
        batches, count = [], 0
        for step in self._newest_first():
            if viewer not in step.told:
                step.told[viewer] = mask_events(step.events, layout, viewer)
            batches.append(step.told[viewer])
            if (count := count + len(batches[-1])) >= most:
                break
        return [event for batch in reversed(batches) for event in batch][-most:]

    def actions(self) -> list[tuple[int, ActionJson]]:
        """Returns each action with its seat, oldest first."""
        steps = list(self._newest_first())
        for step in steps:
            if step.done and not isinstance(step.done[0][1], dict):
                step.done = [(seat, dump_action(cast(Action, action))) for seat, action in step.done]
        return cast(list[tuple[int, ActionJson]], [each for step in reversed(steps) for each in step.done])

    def actions_of(self, seat: int) -> list[ActionJson]:
        return [action for actor, action in self.actions() if actor == seat]

    def _newest_first(self) -> Iterator["Past"]:
        step: Past | None = self
        while step:
            yield step
            step = step.before
