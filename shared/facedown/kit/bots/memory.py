"""What a seat can be sure of, from its history, about cards that it no longer sees."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from facedown.kit.bots.stack_contents import Component
from facedown.protocol.events import Event, Step


class Memory(NamedTuple):
    by_id: Mapping[str, Component]
    """The component that each known id belongs to. A shuffle gives new ids, so an entry never becomes wrong."""
    by_stack: Mapping[str, Counter[Component]]
    """The components that each stack is sure to hold, whether or not they can be seen."""


NO_MEMORY = Memory({}, {})


def recall(history: Iterable[Event]) -> Memory:
    """Works out what a seat knows from its events. The history may start anywhere, but must reach the present."""
    by_id: dict[str, Component] = {}
    by_stack: dict[str, Counter[Component]] = defaultdict(Counter)
    for event in history:
        if event["type"] == "turn":
            for step in event["cards"]:
                if card := _identify(step, by_id):
                    by_stack[event["stack"]][card] = by_stack[event["stack"]][card] or 1
        elif event["type"] == "move":
            source, target = event["source"], event["target"]
            for step in event["cards"]:
                card = _identify(step, by_id)
                if source and card:
                    by_stack[source][card] = max(0, by_stack[source][card] - 1)
                elif source and source != target:
                    # An unknown card has left the stack, and it may be any of the remembered ones.
                    by_stack[source].clear()
                if target and card:
                    by_stack[target][card] += 1
    return Memory(by_id, by_stack)


def _identify(step: Step, by_id: dict[str, Component]) -> Component | None:
    """Returns the card that made this step, if that is known, and notes it in `by_id` under its old and new ids."""
    spots = [spot for spot in (step.get("source"), step.get("target")) if spot and "id" in spot]
    for spot in spots:
        if card := by_id.get(spot["id"]) if spot["face"] is None else (spot.get("deck"), spot["face"]):
            by_id.update((each["id"], card) for each in spots)
            return card
    return None
