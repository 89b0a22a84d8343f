"""The builder of move events."""

from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Self

from facedown.kit.core.declarations import Deck, RulesError
from facedown.kit.core.masker import EXPOSED
from facedown.kit.core.state import BOX, Card, Pile
from facedown.protocol.events import Spot, Step
from facedown.protocol.views import Side

if TYPE_CHECKING:
    from facedown.kit.rules.table import Table

Slots = list[Card | None]

_side = attrgetter("side")


class Move:
    """Cards that have been picked up.

    Unless told otherwise they lie as their new stack does, except that a card lying face down stays so in an open
    stack: a move never shows more than was asked for. Within one stack they lie as they did.
    """

    def __init__(self, table: "Table", source: str, positions: list[int]) -> None:
        self._table = table
        self._source = source
        self._pile = table._pile(source)
        self._positions = positions
        self._side: Side | None = None

    def face_up(self) -> Self:
        return self._lying("up")

    def face_down(self) -> Self:
        return self._lying("down")

    def peeking(self) -> Self:
        return self._lying("peek")

    def to(self, stack: str, *, at: int | None = None) -> None:
        """Puts them on top, or from position `at` upwards, keeping their order. With places: in the first free ones."""
        self._put(stack, at, climbing=True)

    def under(self, stack: str) -> None:
        """Slides them under the stack one by one, so the first ends up highest."""
        self._put(stack, 0, climbing=False)

    def _lying(self, side: Side) -> Self:
        self._side = side
        return self

    def _put(self, target: str, at: int | None, *, climbing: bool) -> None:
        table, source, layout, held = self._table, self._source, self._table._layout, self._pile
        if self not in table._unfinished or table._state.stacks[source] is not held:
            raise RulesError(f"{source!r} changed after cards were picked from it. Put them down straight away.")
        table._unfinished.remove(self)
        pile = table._pile(target)
        taken = list(held.slots)
        put = taken if target == source else list(pile.slots)
        # An id from the box would give away the face; any other could be recognised when the card comes out again.
        renew = source == BOX or (layout.hides_order(target) and (source != target or self._side == "down"))
        steps: list[Step] = []
        for position in self._positions:
            card = held.slots[position]
            assert card is not None
            stays = source == target or (card.side == "down" and layout.is_open(target))
            side = self._side or (card.side if stays else None)
            moved = card
            if renew or side != card.side:
                moved = Card(next(table._ids) if renew else card.id, card.face, card.deck, side, card.state)
            now_at = taken.index(card) if steps else position
            landing = None if at is None else at + len(steps) * climbing
            try:
                steps.append(step_between(taken, now_at, put, landing, moved, held.fixed, pile.fixed))
            except IndexError:
                where = "free place" if landing is None else f"free position {landing}"
                raise RulesError(f"{target!r} has no {where}. Check count({target!r}) first.") from None
        if steps:
            table._emit({"type": "move", "source": source, "target": target, "cards": steps})


def choose(pile: Pile, name: str, which: int | str | Iterable[str] | Deck | None, at: int | None) -> list[int]:
    """The positions of the cards meant."""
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
    """Moves one card between two scratch lists, and describes that. Raises IndexError if it cannot land."""
    card = source[at]
    assert card is not None
    taken = _spot(source, at, card)
    if source_fixed:
        source[at] = None
    else:
        del source[at]
    if target_fixed:
        landing = [place for place, each in enumerate(target) if not each and landing in (None, place)][0]  # noqa: RUF015
        target[landing] = moved
    else:
        landing = len(target) if landing is None else range(len(target) + 1)[landing]
        target.insert(landing, moved)
    return {"source": taken, "target": _spot(target, landing, moved)}


def _spot(slots: Slots, at: int, card: Card) -> Spot:
    spot: Spot = card.shown_at(at)  # type: ignore[assignment]
    # Most stacks hold no turned card at all, which is much quicker to see than to count them.
    if at and card.side not in EXPOSED and any(map(_side, filter(None, slots))):
        under = len([1 for each in slots[:at] if each and each.side in EXPOSED])
        if under:
            spot["under"] = under
    return spot
