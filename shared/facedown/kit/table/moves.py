"""Choosing cards, and making the events that move them."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Self

from facedown.kit.core.declarations import Deck, RulesError
from facedown.kit.core.masker import EXPOSED
from facedown.kit.core.state import BOX, Card, Pile
from facedown.kit.table.event_writer import EventWriter
from facedown.protocol.events import Spot, Step
from facedown.protocol.views import Side

Which = int | str | Iterable[str] | Deck | None
"""How an author names cards: a number from the top, a face, several faces, or a whole deck."""
Slots = list[Card | None]

_side = attrgetter("side")


class Move:
    """Cards that have been picked up.

    Unless they are turned, the cards will lie as their new stack does. But a card that lies face down stays face down
    in an open stack, since a move never shows more than was asked for. Within one stack, cards lie as they did.
    """

    def __init__(self, writer: EventWriter, source: str, which: Which, at: int | None) -> None:
        self._writer = writer
        self._source = source
        self._pile = writer.pile(source)
        self._positions = choose(self._pile, source, which, at)
        self._side: Side | None = None
        writer.open_moves[self] = source

    def face_up(self) -> Self:
        return self._lying("up")

    def face_down(self) -> Self:
        return self._lying("down")

    def peeking(self) -> Self:
        return self._lying("peek")

    def to(self, stack: str, *, at: int | None = None) -> None:
        """Puts the cards on top, or from position `at` upwards, keeping their order.

        In a stack with fixed places, the cards go to the first free places instead of the top.
        """
        self._put(stack, at, climbing=True)

    def under(self, stack: str) -> None:
        """Slides the cards under the stack one by one, so the first ends up highest."""
        self._put(stack, 0, climbing=False)

    def _lying(self, side: Side) -> Self:
        self._side = side
        return self

    def _put(self, target: str, at: int | None, *, climbing: bool) -> None:
        writer, source, layout, held = self._writer, self._source, self._writer.layout, self._pile
        if self not in writer.open_moves or writer.state.stacks[source] is not held:
            raise RulesError(f"{source!r} changed after cards were picked from it. Put them down straight away.")
        del writer.open_moves[self]
        pile = writer.pile(target)
        taken = list(held.slots)
        put = taken if target == source else list(pile.slots)
        # Cards get new ids when they leave the box, where an id gives away the face, and when they enter a stack whose
        # order is hidden, since an old id would be recognised when the card comes out again.
        renew = source == BOX or (layout.hides_order(target) and (source != target or self._side == "down"))
        steps: list[Step] = []
        for position in self._positions:
            card = held.slots[position]
            assert card is not None
            stays = source == target or (card.side == "down" and layout.is_open(target))
            side = self._side or (card.side if stays else None)
            moved = card
            if renew or side != card.side:
                moved = Card(next(writer.new_ids) if renew else card.id, card.face, card.deck, side, card.state)
            now_at = taken.index(card) if steps else position
            landing = None if at is None else at + len(steps) * climbing
            try:
                steps.append(step_between(taken, now_at, put, landing, moved, held.fixed, pile.fixed))
            except IndexError:
                where = "free place" if landing is None else f"free position {landing}"
                raise RulesError(f"{target!r} has no {where}. Check count({target!r}) first.") from None
        if steps:
            writer.emit({"type": "move", "source": source, "target": target, "cards": steps})


def choose(pile: Pile, name: str, which: Which, at: int | None) -> list[int]:
    """Returns the positions of the cards that `which` or `at` names. `name` is the stack's, for error messages."""
    slots = pile.slots
    if at is not None:
        if not -len(slots) <= at < len(slots) or slots[at] is None:
            raise RulesError(f"{name!r} has no card at position {at}. Positions count from 0 at the bottom.")
        return [at % len(slots)]
    held = [position for position, card in enumerate(slots) if card] if pile.fixed else range(len(slots))
    if which is None or isinstance(which, int):
        count = 1 if which is None else which
        if not 0 <= count <= len(held):
            raise RulesError(f"Cannot take {count} from {name!r}, which holds {len(held)}. Check its count first.")
        return list(held[len(held) - count :])
    deck = which.name if isinstance(which, Deck) else None
    faces = which.faces if isinstance(which, Deck) else [which] if isinstance(which, str) else which
    left = {
        position: card.face
        for position in reversed(held)
        if (card := slots[position]) and (deck is None or card.deck in (None, deck))
    }
    chosen = []
    for face in faces:
        position = next((position for position, each in left.items() if each == face), None)
        if position is None:
            raise RulesError(f"{name!r} does not hold {face!r}. Check faces({name!r}) first.")
        del left[position]
        chosen.append(position)
    return chosen


def step_between(
    source: Slots, at: int, target: Slots, landing: int | None, moved: Card, source_fixed: bool, target_fixed: bool
) -> Step:
    """Moves one card between two scratch lists, and returns the step. Raises IndexError if `landing` is not free."""
    card = source[at]
    assert card is not None
    taken = _spot(source, at, card)
    if source_fixed:
        source[at] = None
    else:
        del source[at]
    if target_fixed:
        free = [place for place, each in enumerate(target) if not each and landing in (None, place)]
        landing = free[0]
        target[landing] = moved
    else:
        landing = len(target) if landing is None else range(len(target) + 1)[landing]
        target.insert(landing, moved)
    return {"source": taken, "target": _spot(target, landing, moved)}


def _spot(slots: Slots, at: int, card: Card) -> Spot:
    spot: Spot = card.shown_at(at)  # type: ignore[assignment]
    # Most stacks hold no turned card at all, and checking for one is much quicker than counting those underneath.
    if at and card.side not in EXPOSED and any(map(_side, filter(None, slots))):
        under = len([1 for each in slots[:at] if each and each.side in EXPOSED])
        if under:
            spot["under"] = under
    return spot
