"""What an attentive player remembers of the deal in progress."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from facedown.protocol.events import Event


class Choice(NamedTuple):
    """A card that was played, with the pile that it met and the cards that had been captured by then."""

    seat: int
    card: str
    pile: tuple[str, ...]
    captured: tuple[str, ...]


class Memory(NamedTuple):
    captured: list[str]
    choices: list[Choice]
    """The cards that were played since the hands were last dealt, oldest first."""
    holders: dict[str, str]
    """For the stock's turned-up cards: the hand that each was dealt to."""


def recall(history: Sequence[Event]) -> Memory:
    moves: list[Any] = []
    for event in reversed(history):
        if event["type"] == "shuffle":
            break
        if event["type"] == "move":
            moves.append(event)

    memory = Memory([], [], {})
    pile: list[str] = []
    for move in reversed(moves):
        source, target = move["source"], move["target"]
        if target == "pile":
            # A history that starts in the middle of a pile does not say what this card met.
            if source != "stock" and move["cards"][0]["target"]["at"] == len(pile):
                [card] = _faces(move, "target")
                memory.choices.append(Choice(int(source[-1]), card, tuple(pile), tuple(memory.captured)))
            pile += _faces(move, "target")
        elif source == "pile":
            taken = _faces(move, "source")
            pile = [card for card in pile if card not in taken]
            if target != "stock":
                memory.captured.extend(taken)
        elif source == "stock":
            memory.choices.clear()
            memory.holders.update(dict.fromkeys(_faces(move, "source"), target))
    return memory


def _faces(move: Any, end: str) -> list[str]:
    return [face for card in move["cards"] if (face := card.get(end, {}).get("face"))]
