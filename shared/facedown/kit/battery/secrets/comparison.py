"""Whether a viewer can tell two outcomes apart, and whether the rules meant them to."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from pydantic_core import to_json

from facedown.kit.battery.secrets.source_lines import TracedMatch
from facedown.kit.core.layout import PUBLIC, Layout, viewer_seat
from facedown.kit.core.masker import is_position_id, mask_active, mask_events, mask_pile
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import Pile, State
from facedown.kit.play.match import Decision
from facedown.protocol.events import Event


class Difference(NamedTuple):
    one: Any
    other: Any
    excused: bool = False
    """Whether the rules mean the viewer to see this difference."""
    is_declared_value: bool = False
    """Whether it is in a value that the rules declare that they tell. Another world may agree on that value."""

    def __str__(self) -> str:
        one, other = (to_json(each).decode()[:600] for each in (self.one, self.other))
        return f"    {one}\n  but would be sent\n    {other}"


def told(decision: Decision, layout: Layout, viewer: str) -> list[Event]:
    """Returns the viewer's events. The public's are masked again, because `layout` is open even if the game is not."""
    return (
        mask_events(decision.record["events"], layout, viewer) if viewer == PUBLIC else decision.events.get(viewer, [])
    )


def sent_by(found: Difference, match: TracedMatch, decision: Decision, layout: Layout, viewer: str) -> str:
    """Returns a sentence that names the line which sent the viewer the event that differs, if there is one."""
    for event in decision.record["events"]:
        if (line := match.line_of(event)) and mask_events([event], layout, viewer) == [found.one]:
            return f"The first comes from {line}. "
    return ""


def first_difference(one: Decision, other: Decision, layout: Layout, viewer: str) -> Difference | None:
    """Compares what the viewer is sent of two decisions. New ids may differ, as long as they pair off one to one."""
    events, other_events = told(one, layout, viewer), told(other, layout, viewer)
    names: dict[str, str] = {}
    if events != other_events:
        names = _pairing(events, other_events)
        for event, other_event in zip_longest(events, _renamed(other_events, names)):
            if event != other_event:
                is_declared = _tells_a_declared_value(event, other_event, layout)
                excused = is_declared or _is_excused(event, other_event)
                return Difference(event or "no event", other_event or "no event", excused, is_declared)
    for ours, theirs in zip(_beside_events(one, viewer), _beside_events(other, viewer), strict=True):
        if ours != (_renamed(theirs, names) if names else theirs):
            return Difference(ours, theirs)
    return None


def view_difference(one: Decision, other: Decision, layout: Layout, viewer: str) -> Difference | None:
    """Compares the snapshots that the viewer would get after two decisions, given that they were the same before."""
    events = [*one.record["events"], *other.record["events"]]
    touched = {event.get(key) for event in events for key in ("source", "target", "stack")}
    for ours, theirs in zip(*(_parts(each.state, touched, layout, viewer) for each in (one, other)), strict=True):
        if ours != theirs:
            names = _pairing(told(one, layout, viewer), told(other, layout, viewer))
            if _shown(ours) != _renamed(_shown(theirs), names):
                return Difference(_shown(ours), _shown(theirs))
    return None


def revealed(event: Event | None) -> list[Any]:
    """Returns what a masked event makes visible: faces, backs that tell a deck, and rolls."""
    if event is None:
        return []
    if event["type"] == "move" or event["type"] == "turn":
        ends = ((_looks(step.get("source", {})), _looks(step.get("target", {}))) for step in event["cards"])
        return [new for old, new in ends if new.keys() - old.keys()]
    if event["type"] == "shuffle":
        return [looks for card in event["cards"] if (looks := _looks(card))]
    return [event["value"]] if event["type"] == "state" and event.get("rolled") else []


def _looks(card: Mapping[str, Any]) -> dict[str, Any]:
    return {key: card[key] for key in ("face", "deck", "state") if card.get(key) is not None}


def _tells_a_declared_value(one: Event | None, other: Event | None, layout: Layout) -> bool:
    """Whether two events differ in the value that a `reveal` tells, or in who belongs to a known group."""
    if one and other and one["type"] == "announce" and other["type"] == "announce" and "reveals" in one:
        return "reveals" in other and one["name"] == other["name"] and one["data"]["value"] != other["data"]["value"]
    return any(is_of_membership(event, layout) for event in (one, other) if event)


def is_of_membership(event: StoredEvent, layout: Layout) -> bool:
    return event["type"] == "sight" or (
        event["type"] == "set" and layout.declared_name(str(event["path"][0])) in layout.groups
    )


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
        {"forms": [] if seat is None else decision.forms.get(seat, [])},
    ]


def _parts(state: State, stacks: set[object], layout: Layout, viewer: str) -> Iterator[dict[str, Any]]:
    groups, active = layout.groups_of(viewer, state), mask_active(state, layout, viewer)
    for name, pile in state.stacks.items():
        if name in stacks:
            yield {name: mask_pile(pile, layout, name, viewer, groups)}
    yield {name: value for name, value in state.vars.items() if layout.sight(name, viewer, groups) == "faces"}
    yield {"status": state.status, "phase": state.phase, "active": active, "result": state.result}
    yield {"seats": state.seats, "timers": list(state.timers.values())}


def _shown(part: dict[str, Any]) -> dict[str, Any]:
    return {name: value.shown() if isinstance(value, Pile) else value for name, value in part.items()}


def _pairing(events: list[Event], others: list[Event]) -> dict[str, str]:
    return dict(zip(dict.fromkeys(new_ids(others)), dict.fromkeys(new_ids(events)), strict=False))


def new_ids(events: list[Event]) -> Iterator[str]:
    for event in events:
        if event["type"] == "shuffle":
            yield from (card["id"] for card in event["cards"])
        elif event["type"] == "move" or event["type"] == "turn":
            ends = ((step.get("source", {}).get("id"), step.get("target", {}).get("id")) for step in event["cards"])
            yield from (new for old, new in ends if new and new != old and not is_position_id(new))
        elif event["type"] == "sight":
            yield from (card["id"] for stack in event["table"]["stacks"].values() for card in stack["cards"])


def _renamed(value: Any, names: dict[str, str]) -> Any:
    if isinstance(value, str):
        return names.get(value, value)
    if isinstance(value, list):
        return [_renamed(each, names) for each in value]
    if isinstance(value, dict):
        return {names.get(key, key): _renamed(each, names) for key, each in value.items()}
    return value
