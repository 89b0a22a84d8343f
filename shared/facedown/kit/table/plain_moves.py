"""The commonest moves, done with the least work: cards without notes go onto or under another stack, unturned.

They give the same events as the general way in moves.py.
"""

from collections.abc import Sequence
from typing import Any

from facedown.kit.core.masker import EXPOSED
from facedown.kit.core.state import Card, Pile, plain_pile, renewed
from facedown.kit.table.event_writer import EventWriter
from facedown.protocol.events import Step


def move_plainly(
    writer: EventWriter, source: str, positions: Sequence[int], target: str, *, under: bool, renew: bool
) -> None:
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
    steps = _steps(held, positions, pile, moved, under) if writer.lists_cards else []
    writer.emit(
        {"type": "move", "source": source, "target": target, "cards": steps},
        {source: plain_pile(left), target: plain_pile((*moved[::-1], *pile.slots) if under else (*pile.slots, *moved))},
    )


def _steps(held: Pile, positions: Sequence[int], pile: Pile, moved: list[Card], under: bool) -> list[Step]:
    slots: Any = held.slots
    steps: list[Any] = []
    for taken, position in enumerate(positions):
        # The cards that have been taken from beneath this one have let it sink.
        at = positions[0] if type(positions) is range else position - sum(map(position.__gt__, positions[:taken]))
        landing = 0 if under else len(pile.slots) + taken
        steps.append({"source": slots[position].shown_at(at), "target": moved[taken].shown_at(landing)})
    if held.has_turned_cards():
        exposed = [card.side in EXPOSED for card in slots]
        for step in steps:
            origin = step["source"]
            if not exposed.pop(origin["at"]) and (beneath := sum(exposed[: origin["at"]])):
                origin["under"] = beneath
    if not under and pile.has_turned_cards() and (beneath := len([1 for c in pile.slots if c and c.side in EXPOSED])):
        for step in steps:
            step["target"]["under"] = beneath
    return steps
