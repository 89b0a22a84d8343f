"""The commonest move, done with the least work: cards without notes go on top of another stack, and are not turned.

It gives the same event as the general way in moves.py.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from facedown.kit.core.masker import EXPOSED
from facedown.kit.core.state import Card, Pile, plain_pile, renewed
from facedown.kit.table.event_writer import EventWriter
from facedown.protocol.events import Step


def move_to_top(writer: EventWriter, source: str, positions: Sequence[int], target: str, *, renew: bool) -> None:
    """Neither stack has fixed places or notes. With `renew`, the cards get new ids."""
    held, pile = writer.state.stacks[source], writer.state.stacks[target]
    slots: Any = held.slots
    if type(positions) is range:
        cards, left = slots[positions.start :], slots[: positions.start]
    elif len(positions) == 1:
        cards, left = [slots[at := positions[0]]], slots[:at] + slots[at + 1 :]
    else:
        cards, left = [slots[at] for at in positions], tuple([c for at, c in enumerate(slots) if at not in positions])
    moved = renewed(cards, writer.new_ids) if renew else list(cards)
    for at, card in enumerate(cards):
        if card.side == "down" and writer.layout.is_open(target):
            moved[at] = moved[at]._replace(side="down")
        elif card.side and not renew:
            moved[at] = card._replace(side=None)
    writer.emit_cards(
        {"type": "move", "source": source, "target": target, "cards": []},
        {source: plain_pile(left), target: plain_pile((*pile.slots, *moved))},
        partial(_steps, held, positions, pile, moved),
    )


def _steps(held: Pile, positions: Sequence[int], pile: Pile, moved: list[Card]) -> list[Step]:
    slots: Any = held.slots
    if type(positions) is range:
        origins = [card.shown_at(positions.start) for card in slots[positions.start :]]
    else:
        origins, left = [], list(range(len(slots)))
        for position in positions:
            origins.append(slots[position].shown_at(at := left.index(position)))
            del left[at]
    if held.has_turned_cards():
        exposed = [card.side in EXPOSED for card in slots]
        for origin in origins:
            if not exposed.pop(origin["at"]) and (under := sum(exposed[: origin["at"]])):
                origin["under"] = under
    landings: list[Any] = [card.shown_at(at) for at, card in enumerate(moved, len(pile.slots))]
    if under := pile.has_turned_cards() and len([1 for card in pile.slots if card and card.side in EXPOSED]):
        for landing in landings:
            landing["under"] = under
    return [{"source": origin, "target": landing} for origin, landing in zip(origins, landings, strict=True)]
