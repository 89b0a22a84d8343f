"""What has happened in a simulation, as a chain of steps that its copies share."""

from collections.abc import Iterator, Sequence
from sys import maxsize
from typing import cast

from facedown.kit.core.layout import Layout
from facedown.kit.core.masker import mask_events
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import State
from facedown.kit.rules.actions import Action, dump_action
from facedown.protocol.events import Event
from facedown.protocol.views import ActionJson


class Past:
    """One step and those `before` it. `done` has the step's seat and action, unless it only let time pass.

    A step has its `events`, and the `state` that they led to, only if they have been needed. A past that was made up
    or unpickled is one step, of which only `done` and each viewer's events, in `told`, are known.
    """

    __slots__ = ("before", "done", "events", "state", "told")

    def __init__(
        self,
        before: "Past | None",
        done: Sequence[tuple[int, Action | ActionJson]] = (),
        events: list[StoredEvent] | None = None,
        state: State | None = None,
        told: dict[str, list[Event]] | None = None,
    ) -> None:
        self.before = before
        self.done = done
        self.events = events
        self.state = state
        self.told = told

    def events_of(self, viewer: str, layout: Layout, most: int = maxsize) -> list[Event]:
        """Returns the last `most` events that the viewer was told, oldest first. Every step must have its events."""
        batches, count = [], 0
        for step in self.newest_first():
            assert step.events is not None
            told = step.told = step.told or {}
            if viewer not in told:
                told[viewer] = mask_events(step.events, layout, viewer)
            batches.append(told[viewer])
            if (count := count + len(told[viewer])) >= most:
                break
        return [event for batch in reversed(batches) for event in batch][-most:]

    def actions(self, only: int | None = None) -> list[tuple[int, ActionJson]]:
        """Returns each action with its seat, oldest first; or `only` those of one seat."""
        done = [each for step in reversed([*self.newest_first()]) for each in step.done if only in (None, each[0])]
        return [(seat, each if type(each) is dict else dump_action(cast(Action, each))) for seat, each in done]

    def actions_of(self, seat: int) -> list[ActionJson]:
        return [action for _, action in self.actions(seat)]

    def newest_first(self) -> Iterator["Past"]:
        step: Past | None = self
        while step:
            yield step
            step = step.before
