"""The one masker, which makes a viewer's copy of a state or of an event. Masking an event needs no state."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, cast

from facedown.kit.core.layout import ALL, PUBLIC, Layout, Sights, viewer_seat
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import Card, Notes, Pile, State, plain_pile
from facedown.protocol import views
from facedown.protocol.events import Addressed, Audience, Event, Spot, Step
from facedown.protocol.rules import Sight
from facedown.protocol.views import Side, StackView, TableView

EXPOSED = ("up", "peek")
FOLLOWED = ("order", "faces")
"""The sights with which a viewer follows every card of a stack."""

_TABLE_EVENTS = frozenset({"phase", "end", "status", "seat", "observer", "close_seats"})
"""The only events that the public is told of in a closed game."""
_PRIVATE_EVENTS = frozenset({"entropy", "attach", "hold", "remove"})
"""The events that are stored, but that no viewer is told of."""
_OPEN_EVENTS = frozenset({"acted", "ask", "phase", "timer", "end", "status", "seat", "observer", "announce"})
"""The events that every viewer gets as they are, unless they have an `audience` or a `to`."""
_PERSONAL_KEYS = frozenset({"shown_under", "shown_to", "marks_to"})
"""The parts of a stored card that name seats."""
_PRIVATE_KEYS = _PERSONAL_KEYS | {"under"}
"""The parts of a stored card that are not for everyone who sees its face."""
_EVERYONE: Audience = {}


def shows_face(sight: Sight, side: Side | None, is_shown: bool = False) -> bool:
    """`is_shown` says whether the card was shown to this viewer."""
    return sight != "nothing" and (side in EXPOSED or is_shown or (sight == "faces" and side != "down"))


def mask_pile(pile: Pile, layout: Layout, name: str, viewer: str, groups: Sequence[str] = ()) -> Pile | None:
    if viewer == ALL:
        return pile
    sight = layout.sights(viewer, groups)[name]
    if sight == "nothing":
        return None
    if not pile.slots:
        return pile
    if pile.notes:
        return _mask_noted_pile(pile, name, sight, viewer_seat(viewer))
    if not pile.has_turned_cards():
        if sight == "faces":
            return pile
        if sight == "count":
            return plain_pile((None,) * len(pile.slots))
    return Pile(tuple(card and _mask_card(card, sight) for card in pile.slots), pile.fixed)


def _mask_noted_pile(pile: Pile, name: str, sight: Sight, seat: int | None) -> Pile:
    slots, notes = list(pile.slots), {}
    for at, card in enumerate(slots):
        if card and (own := pile.notes.get(card.id)):
            is_shown = seat in own.shown_to
            slots[at] = seen = _mask_counted_card(card, name, at, sight, is_shown)
            if seen and any(told := _mask_notes(own.marks, own.marks_to, seat, is_shown)):
                notes[seen.id] = told
        elif card:
            slots[at] = _mask_card(card, sight)
    return Pile(tuple(slots), pile.fixed, notes)


def mask_state(state: State, layout: Layout, viewer: str) -> State:
    shut_out, groups = layout.closed and viewer == PUBLIC, layout.groups_of(viewer, state)
    sights = layout.sights(viewer, groups)
    piles = [(name, mask_pile(pile, layout, name, viewer, groups)) for name, pile in state.stacks.items()]
    return State(
        seats=state.seats,
        stacks={name: pile for name, pile in piles if pile is not None},
        vars={name: value for name, value in state.vars.items() if sights[name] == "faces"},
        status=state.status,
        phase=state.phase,
        active=mask_active(state, layout, viewer),
        observers=state.observers,
        timers={} if shut_out else state.timers,
        clocks=() if shut_out else state.clocks,
        result=state.result,
    )


def mask_active(state: State, layout: Layout, viewer: str) -> tuple[int, ...]:
    if layout.closed and viewer == PUBLIC:
        return ()
    if not (secret := state.asked_secretly) or viewer == ALL:
        return state.active
    return tuple(seat for seat in state.active if seat not in secret or viewer_seat(viewer) in secret[seat])


def mask_events(events: Iterable[StoredEvent], layout: Layout, viewer: str) -> list[Event]:
    if viewer == ALL:
        # Whoever sees everything gains nothing by joining a group.
        return [cast(Event, each) for each in events if each["type"] not in _PRIVATE_EVENTS and each["type"] != "sight"]
    if layout.closed and viewer == PUBLIC:
        events = (event for event in events if event["type"] in _TABLE_EVENTS)
    seat, sights = viewer_seat(viewer), layout.sights(viewer)
    told: list[Any] = []
    for event in events:
        if "audience" in event:
            masked = _mask_addressed(event, layout, viewer, seat)
        elif event["type"] in _OPEN_EVENTS and "to" not in event:
            told.append(event)
            continue
        else:
            masked = _mask(event, sights, seat)
        if masked:
            told.append(masked)
    return told


def mask_for_each(events: Sequence[StoredEvent], layout: Layout, viewers: Sequence[str]) -> dict[str, list[Event]]:
    """Returns `mask_events` for each viewer. Viewers who see these events alike share one list, which is made once."""
    masked: dict[str, list[Event]] = {}
    for viewer, first in _first_alike(layout, tuple(viewers), _deciding_names(events)):
        masked[viewer] = mask_events(events, layout, viewer) if viewer == first else masked[first]
    return masked


@lru_cache(maxsize=512)
def _first_alike(layout: Layout, viewers: tuple[str, ...], names: frozenset[str] | None) -> list[tuple[str, str]]:
    """Pairs each viewer with the first who has the same sight of each of these names. Without names, with itself."""
    firsts: dict[object, str] = {}
    pairs = []
    for viewer in viewers:
        is_apart = names is None or viewer == ALL or (layout.closed and viewer == PUBLIC)
        view = viewer if is_apart else tuple(layout.sight(name, viewer) for name in names or ())
        pairs.append((viewer, firsts.setdefault(view, viewer)))
    return pairs


def _deciding_names(events: Iterable[StoredEvent]) -> frozenset[str] | None:
    """Returns the stacks and variables whose sights alone decide what a viewer gets of these events.

    Returns None if it may also matter which seat the viewer has. That is assumed of every event that is not named here.
    """
    names: list[Any] = []
    for event in events:
        if "audience" in event or "to" in event:
            return None
        if event["type"] in _OPEN_EVENTS:
            continue
        if event["type"] == "move" or event["type"] == "turn":
            names += (event["source"], event["target"]) if event["type"] == "move" else (event["stack"],)
            for step in event["cards"]:
                if not (_PERSONAL_KEYS.isdisjoint(step["source"]) and _PERSONAL_KEYS.isdisjoint(step["target"])):
                    return None
        elif event["type"] == "set":
            names.append(event["path"][0])
        elif event["type"] == "shuffle":
            names.append(event["stack"])
        else:
            return None
    return frozenset(names)


def _mask_addressed(event: StoredEvent, layout: Layout, viewer: str, seat: int | None) -> Event | None:
    """Masks an event that has an `audience`, which is itself never sent."""
    audience = cast(Addressed, event)["audience"]
    if "to" in audience and seat not in audience["to"]:
        return None
    rest = cast(StoredEvent, {key: value for key, value in event.items() if key != "audience"})
    groups = [group for group, members in audience.get("groups", {}).items() if seat in members]
    return _mask(rest, layout.sights(viewer, groups), seat, audience)


def _mask(event: StoredEvent, sights: Sights, seat: int | None, audience: Audience = _EVERYONE) -> Event | None:
    match event["type"]:
        case "move":
            taken, put = event["source"], event["target"]
            assert taken is not None and put is not None
            source, target = sights[taken], sights[put]
            if source == target == "nothing":
                return None
            return {
                **event,
                "source": None if source == "nothing" else taken,
                "target": None if target == "nothing" else put,
                "cards": _mask_steps(event["cards"], taken, source, put, target, seat),
            }
        case "announce":
            if "to" in audience and seat is not None:
                return {**event, "to": [seat]}
            return event if "to" not in event or seat in event["to"] else None
        case "set":
            return event if sights[str(event["path"][0])] == "faces" else None
        case "ask" if secret := audience.get("asked"):
            known = [each for each in event["seats"] if str(each) not in secret or seat in secret[str(each)]]
            return {**event, "seats": known}
        case "pace":
            return event if event["seat"] == seat else None
        case "turn":
            name = event["stack"]
            if (sight := sights[name]) == "nothing":
                return None
            return {**event, "cards": _mask_steps(event["cards"], name, sight, name, sight, seat)}
        case "shuffle":
            sight = sights[event["stack"]]
            cards = (_mask_spot(cast(Spot, card), event["stack"], sight, seat) for card in event["cards"])
            return None if sight == "nothing" else {**event, "cards": [cast(views.Card, c) for c in cards if c]}
        case "state" | "mark":
            sight = sights[event["stack"]]
            sees_face = shows_face(sight, event.get("side"), seat in audience.get("shown_to", ()))
            return event if sees_face or (event["type"] == "mark" and sight in FOLLOWED) else None
        case "sight":
            names = (*event["table"]["stacks"], *event["table"]["vars"])
            hidden = [name for name in names if sights[name] == "nothing"]
            return {**event, "table": _mask_table(event["table"], sights, seat), "hidden": hidden}
        case "close_seats":
            return {**event, "table": _mask_table(event["table"], sights, seat)}
    if event["type"] in _OPEN_EVENTS:
        return cast(Event, event)
    if event["type"] in _PRIVATE_EVENTS:
        return None
    raise ValueError(f"Nobody has decided who may see the event {event['type']!r}.")


def _mask_table(table: TableView, sights: Sights, seat: int | None) -> TableView:
    return {
        "stacks": {
            name: _mask_stack(stack, name, sights[name], seat)
            for name, stack in table["stacks"].items()
            if sights[name] != "nothing"
        },
        "vars": {name: value for name, value in table["vars"].items() if sights[name] == "faces"},
    }


def _mask_stack(stack: StackView, name: str, sight: Sight, seat: int | None) -> StackView:
    cards = (_mask_spot(cast(Spot, card), name, sight, seat) for card in stack["cards"])
    return {**stack, "cards": [cast(views.Card, card) for card in cards if card]}


def _mask_card(card: Card, sight: Sight, is_shown: bool = False) -> Card | None:
    if shows_face(sight, card.side, is_shown):
        return card
    return Card(card.id, None, card.deck, card.side) if sight in FOLLOWED else None


def _mask_steps(steps: list[Step], taken: str, source: Sight, put: str, target: Sight, seat: int | None) -> list[Step]:
    masked = []
    for step in steps:
        seen: Step = {}
        if spot := _mask_spot(step["source"], taken, source, seat):
            seen["source"] = spot
        if spot := _mask_spot(step["target"], put, target, seat):
            seen["target"] = spot
        masked.append(seen)
    return masked


def _mask_spot(spot: Spot, stack: str, sight: Sight, seat: int | None) -> Spot | None:
    if sight == "nothing":
        return None
    if len(spot) == 3:
        # The commonest card has nothing but its place, its id and its face.
        return spot if sight == "faces" else None if sight == "count" else {**spot, "face": None}
    side, is_shown = spot.get("side"), "shown_to" in spot and seat in spot["shown_to"]
    is_only_counted = sight == "count" and side not in EXPOSED
    if is_only_counted and not is_shown:
        under = spot.get("under", 0)
        if "shown_under" in spot and seat is not None:
            under += spot["shown_under"].count(seat)
        return {"under": under} if under else None
    if _PRIVATE_KEYS.isdisjoint(spot) and shows_face(sight, side):
        return spot
    card = _mask_counted_card(Card.read(spot), stack, spot["at"], sight, is_shown)
    assert card is not None
    seen = card.shown_at(spot["at"])
    if is_shown or "marks" in spot:
        _mask_notes(spot.get("marks", {}), spot.get("marks_to", {}), seat, is_shown).added_to(seen)
    return cast(Spot, seen)


def _mask_counted_card(card: Card, stack: str, at: int, sight: Sight, is_shown: bool) -> Card | None:
    """Masks a card that may have been shown to a seat that can only count its stack."""
    if is_shown and sight == "count" and card.side not in EXPOSED:
        # The true id would be recognised when the card leaves the stack, which the seat may be unable to follow.
        return card._replace(id=position_id(stack, at))
    return _mask_card(card, sight, is_shown)


def _mask_notes(marks: dict[str, Any], marks_to: dict[str, list[int]], seat: int | None, is_shown: bool) -> Notes:
    if marks_to:
        marks = {name: value for name, value in marks.items() if name not in marks_to or seat in marks_to[name]}
    return Notes((seat,) if is_shown and seat is not None else (), marks)


def position_id(stack: str, at: int) -> str:
    """Returns the id by which a seat knows a card that it was shown in a stack that it can only count."""
    return f"{stack}:{at}"


def is_position_id(card_id: str) -> bool:
    return ":" in card_id
