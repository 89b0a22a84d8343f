"""Where the cards that a step shows came from, so that a second world can be made to show the same ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from facedown.kit.core.layout import Layout, viewer_seat
from facedown.kit.core.masker import FOLLOWED, shows_face
from facedown.kit.core.record import Record
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import Card, State
from facedown.protocol import views
from facedown.protocol.events import Addressed, Spot

Origin = str | tuple[int, int | None]
"""Where a card comes from: its id before the step, (a shuffle's number, position), or (a roll's number, None)."""


class Landing(NamedTuple):
    """A card has come to lie somewhere. `past` has the card's origins so far."""

    stack: str
    card: views.Card | Spot
    members: Mapping[str, list[int]]
    past: tuple[Origin, ...]


class Shown(NamedTuple):
    faces: set[Origin]
    backs: set[Origin]


@dataclass
class CardOrigins:
    landings: list[Landing] = field(default_factory=list)
    moved: dict[str, list[Origin]] = field(default_factory=dict)
    """The origins of the cards that were moved or turned, by face."""
    shuffles: dict[int, list[Card]] = field(default_factory=dict)

    def shown_to(self, viewer: str, layout: Layout) -> Shown:
        shown = Shown(set(), set())
        seat = viewer_seat(viewer)
        for stack, card, members, past in self.landings:
            sight = layout.sight(stack, viewer, [group for group, seats in members.items() if seat in seats])
            if shows_face(sight, card.get("side"), seat in card.get("shown_to", ())):
                shown.faces.update(past)
            elif sight in FOLLOWED:
                shown.backs.update(past)
        return shown

    def named_in(self, sent: Any) -> set[Origin]:
        """Returns the origins of the moved cards whose faces an action, or a part of an action, names."""
        if isinstance(sent, str):
            return set(self.moved.get(sent, ()))
        parts = sent.values() if isinstance(sent, dict) else sent if isinstance(sent, list) else ()
        return {origin for part in parts for origin in self.named_in(part)}


def trace_origins(before: State, record: Record) -> CardOrigins:
    origins, state = CardOrigins(), before.copy()
    pasts: dict[str, tuple[Origin, ...]] = {}
    draws = any(event["type"] in ("shuffle", "state") for event in record["events"])

    def land(old: str, card: views.Card | Spot, stack: str, *through: Origin) -> None:
        pasts[card["id"]] = (*pasts.get(old, (old,)), *through)
        origins.landings.append(Landing(stack, card, members, pasts[card["id"]]))

    for event in record["events"]:
        members = cast(Addressed, event).get("audience", {}).get("groups", {})
        if event["type"] == "move" or event["type"] == "turn":
            stack = event["target"] if event["type"] == "move" else event["stack"]
            for step in event["cards"]:
                spot = step["target"]
                land(step["source"]["id"], spot, str(stack))
                origins.moved.setdefault(str(spot["face"]), []).append(pasts[spot["id"]][0])
        elif event["type"] == "shuffle":
            unshuffled = [card for card in state.stacks[event["stack"]].slots if card]
            origins.shuffles[state.draws] = [Card.read(card) for card in event["cards"]]
            for at, card in enumerate(origins.shuffles[state.draws]):
                unshuffled.remove(old := next(each for each in unshuffled if is_alike(each, card)))
                land(old.id, event["cards"][at], event["stack"], (state.draws, at))
        elif event["type"] == "state" and event.get("rolled"):
            die = state.stacks[event["stack"]].slots[event["at"]]
            assert die is not None
            land(die.id, die.shown_at(event["at"]), event["stack"], (state.draws, None))
        elif event["type"] == "sight":
            for name, pile in event["table"]["stacks"].items():
                for each in pile["cards"]:
                    land(each["id"], each, name)
        if draws:
            apply(state, event)
    return origins


def is_alike(one: Card, other: Card) -> bool:
    return one.face == other.face and one.deck == other.deck and one.state == other.state
