"""Whether a viewer can tell two outcomes apart, and whether the rules meant them to."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from pydantic_core import to_json

from facedown.kit.layout import Layout, viewer_seat
from facedown.kit.masker import mask_events, mask_state
from facedown.kit.match import Decision
from facedown.kit.state import State
from facedown.protocol.events import Event


class Difference(NamedTuple):
    one: Any
    other: Any
    excused: bool = False

    def __str__(self) -> str:
        return "\n  instead of\n".join(f"    {to_json(each).decode()[:600]}" for each in (self.one, self.other))


def told(decision: Decision, layout: Layout, viewer: str) -> list[Event]:
    return mask_events(decision.record["events"], layout, viewer)


def first_difference(one: Decision, other: Decision, layout: Layout, viewer: str) -> Difference | None:
    """Ids that are new in this step may differ, as long as they pair off."""
    events, other_events = told(one, layout, viewer), told(other, layout, viewer)
    names: dict[str, str] = {}
    if events != other_events:
        names = _pairing(events, other_events)
        for event, other_event in zip_longest(events, _renamed(other_events, names)):
            if event != other_event:
                return Difference(event or "no event", other_event or "no event", _is_excused(event, other_event))
    for ours, theirs in zip(_beside_events(one, viewer), _beside_events(other, viewer), strict=True):
        if ours != (_renamed(theirs, names) if names else theirs):
            return Difference(ours, theirs)
    return None


def view_difference(one: Decision, other: Decision, layout: Layout, viewer: str) -> Difference | None:
    """Between the snapshots that the viewer would get afterwards."""
    ours, theirs = (mask_state(each.state, layout, viewer) for each in (one, other))
    if ours == theirs:
        return None
    names = _pairing(told(one, layout, viewer), told(other, layout, viewer))
    for part, other_part in zip_longest(_parts(ours), _renamed(_parts(theirs), names)):
        if part != other_part:
            return Difference(part, other_part)
    return None


def revealed(event: Event | None) -> list[Any]:
    """What a masked event turns visible."""
    if event is None:
        return []
    if event["type"] == "move" or event["type"] == "turn":
        spots = (step.get("target", {}) for step in event["cards"] if step.get("source", {}).get("face") is None)
        return [(spot["face"], spot.get("state")) for spot in spots if spot.get("face") is not None]
    if event["type"] == "shuffle":
        return [(card["face"], card.get("state")) for card in event["cards"] if card["face"] is not None]
    return [event["value"]] if event["type"] == "state" and event.get("rolled") else []


def _is_excused(one: Event | None, other: Event | None) -> bool:
    if any(event and "disclosure" in event for event in (one, other)):
        return True
    if one and other and one["type"] == other["type"] == "end":
        # A finished game's record is public, so its result gives nothing away.
        return True
    return bool(revealed(one) and revealed(other)) and revealed(one) != revealed(other)


def _beside_events(decision: Decision, viewer: str) -> list[dict[str, Any]]:
    seat = viewer_seat(viewer)
    return [
        {"update": viewer in decision.events, "version": decision.record["versions"].get(viewer)},
        {"legal": [] if seat is None else decision.legal.get(seat, [])},
    ]


def _parts(view: State) -> list[dict[str, Any]]:
    parts = {
        **{name: pile.shown() for name, pile in view.stacks.items()},
        **view.vars,
        "the table": [view.status, view.phase, list(view.active), list(view.seats), list(view.timers.values())],
        "the result": view.result,
    }
    return [{name: value} for name, value in parts.items()]


def _pairing(events: list[Event], others: list[Event]) -> dict[str, str]:
    return dict(zip(dict.fromkeys(new_ids(others)), dict.fromkeys(new_ids(events)), strict=False))


def new_ids(events: list[Event]) -> Iterator[str]:
    for event in events:
        if event["type"] == "shuffle":
            yield from (card["id"] for card in event["cards"])
        elif event["type"] == "move" or event["type"] == "turn":
            ends = ((step.get("source", {}).get("id"), step.get("target", {}).get("id")) for step in event["cards"])
            yield from (new for old, new in ends if new and new != old)


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, str):
        return names.get(value, value)
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    if isinstance(value, dict):
        return {names.get(key, key): _renamed(each, names) for key, each in value.items()}
    return value
