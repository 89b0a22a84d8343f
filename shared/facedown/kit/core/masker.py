"""The one masker, which makes a viewer's copy of a state or of an event. Masking an event needs no state."""

from collections.abc import Iterable, Sequence
from typing import cast

from facedown.kit.core.layout import ALL, PUBLIC, Layout, seat_viewer
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import Card, Pile, State
from facedown.protocol.events import Event, Spot, Step
from facedown.protocol.rules import Sight
from facedown.protocol.views import Side, TableView

EXPOSED = ("up", "peek")

_TABLE_EVENTS = frozenset({"phase", "end", "status", "seat", "observer", "close_seats"})
"""The only events that the public is told of in a closed game."""
_PRIVATE_EVENTS = frozenset({"entropy", "attach", "hold", "remove"})
"""The events that are stored, but that no viewer is told of."""


def shows_face(sight: Sight, side: Side | None) -> bool:
    return sight != "nothing" and (side in EXPOSED or (sight == "faces" and side != "down"))


def mask_card(card: Card, sight: Sight) -> Card | None:
    if shows_face(sight, card.side):
        return card
    return None if sight in ("nothing", "count") else Card(card.id, None, card.deck, card.side)


def mask_pile(pile: Pile, layout: Layout, name: str, viewer: str) -> Pile | None:
    if viewer == ALL:
        return pile
    sight = layout.sight(name, viewer)
    if sight == "nothing":
        return None
    if not [card for card in pile.slots if card and card.side]:
        if sight == "faces":
            return pile
        if sight == "count":
            return Pile((None,) * len(pile.slots))
    return Pile(tuple(card and mask_card(card, sight) for card in pile.slots), pile.fixed)


def mask_state(state: State, layout: Layout, viewer: str) -> State:
    shut_out = layout.closed and viewer == PUBLIC
    piles = ((name, mask_pile(pile, layout, name, viewer)) for name, pile in state.stacks.items())
    return State(
        seats=state.seats,
        stacks={name: pile for name, pile in piles if pile is not None},
        vars={name: value for name, value in state.vars.items() if layout.sight(name, viewer) == "faces"},
        status=state.status,
        phase=state.phase,
        active=mask_active(state, layout, viewer),
        observers=state.observers,
        timers={} if shut_out else state.timers,
        clocks=() if shut_out else state.clocks,
        result=state.result,
    )


def mask_active(state: State, layout: Layout, viewer: str) -> tuple[int, ...]:
    return () if layout.closed and viewer == PUBLIC else state.active


def mask_events(events: Iterable[StoredEvent], layout: Layout, viewer: str) -> list[Event]:
    if layout.closed and viewer == PUBLIC:
        events = (event for event in events if event["type"] in _TABLE_EVENTS)
    return [masked for event in events if (masked := _mask_event(event, layout, viewer))]


def _audience(event: StoredEvent) -> Sequence[int] | None:
    """Returns the seats to which an event is addressed, or None if it is for everyone."""
    if event["type"] == "announce":
        return event.get("to")
    return [event["seat"]] if event["type"] == "pace" else None


def _mask_event(event: StoredEvent, layout: Layout, viewer: str) -> Event | None:
    if viewer == ALL and event["type"] not in _PRIVATE_EVENTS:
        return cast(Event, event)
    match event["type"]:
        case "move":
            assert event["source"] is not None and event["target"] is not None
            source, target = layout.sight(event["source"], viewer), layout.sight(event["target"], viewer)
            if source == target == "nothing":
                return None
            return {
                **event,
                "source": None if source == "nothing" else event["source"],
                "target": None if target == "nothing" else event["target"],
                "cards": _mask_steps(event["cards"], source, target),
            }
        case "announce" | "pace":
            return event if (seats := _audience(event)) is None or viewer in map(seat_viewer, seats) else None
        case "set":
            return event if layout.sight(str(event["path"][0]), viewer) == "faces" else None
        case "acted" | "ask" | "phase" | "timer" | "end" | "status" | "seat" | "observer":
            return event
        case "turn":
            sight = layout.sight(event["stack"], viewer)
            return None if sight == "nothing" else {**event, "cards": _mask_steps(event["cards"], sight, sight)}
        case "shuffle":
            sight = layout.sight(event["stack"], viewer)
            cards = [seen.shown_at(c["at"]) for c in event["cards"] if (seen := mask_card(Card.read(c), sight))]
            return None if sight == "nothing" else {**event, "cards": cards}
        case "state":
            return event if shows_face(layout.sight(event["stack"], viewer), event.get("side")) else None
        case "close_seats":
            return {**event, "table": _mask_table(event["table"], layout, viewer)}
    if event["type"] in _PRIVATE_EVENTS:
        return None
    raise ValueError(f"Nobody has decided who may see the event {event['type']!r}.")


def _mask_table(table: TableView, layout: Layout, viewer: str) -> TableView:
    whole = State((), {name: Pile.read(stack) for name, stack in table["stacks"].items()}, table["vars"])
    return mask_state(whole, layout, viewer).table()


def _mask_steps(steps: list[Step], source: Sight, target: Sight) -> list[Step]:
    masked = []
    for step in steps:
        seen: Step = {}
        if spot := _mask_spot(step["source"], source):
            seen["source"] = spot
        if spot := _mask_spot(step["target"], target):
            seen["target"] = spot
        masked.append(seen)
    return masked


def _mask_spot(spot: Spot, sight: Sight) -> Spot | None:
    if sight == "nothing":
        return None
    if sight == "count" and spot.get("side") not in EXPOSED:
        return {"under": spot["under"]} if "under" in spot else None
    if "under" not in spot and shows_face(sight, spot.get("side")):
        return spot
    card = mask_card(Card.read(spot), sight)
    assert card is not None
    return cast(Spot, card.shown_at(spot["at"]))
