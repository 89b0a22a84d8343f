"""The commonest moves, done with the least work: cards without notes go onto or under another stack, unturned.

They give the same events as the general way in moves.py.
"""

from collections.abc import Sequence
from typing import Any

from facedown.kit.core.masker import EXPOSED
from facedown.kit.core.state import Pile, new_card, plain_pile
from facedown.kit.table.event_writer import EventWriter


def move_plainly(
    writer: EventWriter, source: str, positions: Sequence[int], target: str, *, under: bool, renew: bool
) -> None:
    """Neither stack has fixed places or notes. With `renew`, the cards get new ids."""
    held, pile = writer.state.stacks[source], writer.state.stacks[target]
    left: list[Any] = [*held.slots]
    put: list[Any] = [*pile.slots]
    steps: list[Any] = []
    for at in _as_they_sink(positions) if len(positions) > 1 else positions:
        card = moved = left.pop(at)
        if renew or card.side:
            side = "down" if card.side == "down" and writer.layout.is_open(target) else None
            moved = new_card((next(writer.new_ids) if renew else card.id, card.face, card.deck, side, card.state))
        landing = 0 if under else len(put)
        put.insert(landing, moved)
        if writer.lists_cards:
            steps.append({"source": card.shown_at(at), "target": moved.shown_at(landing)})
    if steps and held.has_turned_cards():
        _count_under_origins(held, steps)
    if steps and not under and pile.has_turned_cards():
        _count_under_landings(pile, steps)
    writer.emit(
        {"type": "move", "source": source, "target": target, "cards": steps},
        {source: plain_pile(tuple(left)), target: plain_pile(tuple(put))},
    )


def _as_they_sink(positions: Sequence[int]) -> list[int]:
    """Returns where each card lies when its turn comes. It sinks by one for each card taken from beneath it."""
    if type(positions) is range:
        return [positions.start] * len(positions)
    return [at - sum(map(at.__gt__, positions[:taken])) for taken, at in enumerate(positions)]


def _count_under_origins(held: Pile, steps: list[Any]) -> None:
    exposed = [card is not None and card.side in EXPOSED for card in held.slots]
    for step in steps:
        origin = step["source"]
        if not exposed.pop(origin["at"]) and (under := sum(exposed[: origin["at"]])):
            origin["under"] = under


def _count_under_landings(pile: Pile, steps: list[Any]) -> None:
    if under := len([card for card in pile.slots if card and card.side in EXPOSED]):
        for step in steps:
            step["target"]["under"] = under
