"""Choosing cards, and making the events that move them."""

from collections.abc import Iterable, Sequence
from typing import Self

from facedown.kit.core.declarations import Deck, RulesError, Square
from facedown.kit.core.state import BOX, NO_NOTES, Card, Pile, renewed
from facedown.kit.table.event_writer import EventWriter
from facedown.kit.table.plain_moves import move_plainly
from facedown.kit.table.scratch import Scratch
from facedown.kit.table.showing import lose_track, notes_after_moving
from facedown.protocol.events import Step
from facedown.protocol.views import Side

Which = int | str | Iterable[str] | Deck | None
"""How an author names cards: a number from the top, a face, several faces, or a whole deck."""
At = int | Square
"""A position in a stack, or a square of a board."""
_TAKEN = object()


class Move:
    """Cards that have been picked up.

    Unless they are turned, the cards will lie as their new stack does. But a card that lies face down stays face down
    in an open stack, since a move never shows more than was asked for. Within one stack, cards lie as they did.
    """

    def __init__(self, writer: EventWriter, source: str, which: Which, at: At | None) -> None:
        self._writer = writer
        self._source = source
        self._pile = pile = writer.pile(source)
        self._is_from_top = at is None and isinstance(which, int)
        self._positions: Sequence[int]
        if at is None and type(which) is int and not pile.fixed and 0 <= which <= (size := len(pile.slots)):
            self._positions = range(size - which, size)
        else:
            self._positions = choose(writer, source, which, at)
        self._side: Side | None = None
        writer.open_moves[self] = source

    def face_up(self) -> Self:
        return self._lying("up")

    def face_down(self) -> Self:
        return self._lying("down")

    def peeking(self) -> Self:
        return self._lying("peek")

    def to(self, stack: str, *, at: At | None = None) -> None:
        """Puts the cards on top, or from position `at` upwards, keeping their order.

        In a stack with fixed places, the cards go to the first free places instead of the top.
        """
        self._put(stack, None if at is None else self._writer.position(stack, at), climbing=True)

    def under(self, stack: str) -> None:
        """Slides the cards under the stack one by one, so the first ends up highest."""
        self._put(stack, 0, climbing=False)

    def _lying(self, side: Side) -> Self:
        self._side = side
        return self

    def _put(self, target: str, at: int | None, *, climbing: bool) -> None:
        writer, source, held = self._writer, self._source, self._pile
        now = writer.state.stacks[source]
        if self not in writer.open_moves or (now is not held and now.slots != held.slots):
            raise RulesError(f"{source!r} changed after cards were picked from it. Put them down straight away.")
        del writer.open_moves[self]
        pile = writer.pile(target)
        if not self._positions:
            return
        if held.notes or pile.notes or now is not held:
            self._hide_what_cannot_be_followed(target, at)
            held, pile = writer.pile(source), writer.pile(target)
        layout = writer.layout
        # Cards get new ids when they leave the box, where an id gives away the face, and when they enter a stack whose
        # order is hidden, since an old id would be recognised when the card comes out again.
        renew = source == BOX or (layout.hides_order(target) and (source != target or self._side == "down"))
        renew = renew or (bool(layout.groups) and layout.hides_order_outside_groups(source))
        is_plain = not (self._side or held.fixed or pile.fixed or held.notes or pile.notes)
        if is_plain and source != target and (at is None or not climbing):
            move_plainly(writer, source, self._positions, target, under=not climbing, renew=renew)
        else:
            self._put_one_by_one(target, at, climbing=climbing, renew=renew)

    def _put_one_by_one(self, target: str, at: int | None, *, climbing: bool, renew: bool) -> None:
        writer, source, layout = self._writer, self._source, self._writer.layout
        held, pile, hides_order = writer.pile(source), writer.pile(target), layout.hides_order(target)
        taken = Scratch(held, layout.hides_order(source), writer.blocked(source) if held.fixed else ())
        put = taken if target == source else Scratch(pile, hides_order, writer.blocked(target) if pile.fixed else ())
        steps: list[Step] = []
        for position in self._positions:
            card = held.slots[position]
            assert card is not None
            stays = source == target or (card.side == "down" and layout.is_open(target))
            side = self._side or (card.side if stays else None)
            moved = card
            if renew or side != card.side:
                moved = Card(next(writer.new_ids) if renew else card.id, card.face, card.deck, side, card.state)
            notes = notes_after_moving(writer, held.notes[card.id], target) if card.id in held.notes else NO_NOTES
            landing = None if at is None else at + len(steps) * climbing
            origin = taken.take(taken.slots.index(card) if steps else position)
            try:
                steps.append({"source": origin, "target": put.put(landing, moved, notes)})
            except IndexError:
                where = "free place" if landing is None else f"free position {landing}"
                raise RulesError(f"{target!r} has no {where}. Check count({target!r}) first.") from None
        writer.emit({"type": "move", "source": source, "target": target, "cards": steps})

    def _hide_what_cannot_be_followed(self, target: str, at: int | None) -> None:
        """A seat that only counts a stack follows the cards that it was shown there while the top alone changes."""
        if not self._is_from_top or self._source == target:
            lose_track(self._writer, self._source)
        if at is not None:
            lose_track(self._writer, target)


def choose(writer: EventWriter, name: str, which: Which, at: At | None) -> Sequence[int]:
    """Returns the positions of the cards that `which` or `at` names in a stack."""
    slots = (pile := writer.pile(name)).slots
    if at is not None:
        place = writer.position(name, at)
        if not -len(slots) <= place < len(slots) or slots[place] is None:
            raise RulesError(f"{name!r} has no card at position {at}. Positions count from 0 at the bottom.")
        return [place % len(slots)]
    held = [position for position, card in enumerate(slots) if card] if pile.fixed else range(len(slots))
    if which is None or isinstance(which, int):
        count = 1 if which is None else which
        if not 0 <= count <= len(held):
            raise RulesError(f"Cannot take {count} from {name!r}, which holds {len(held)}. Check its count first.")
        return held[len(held) - count :]
    if type(which) is str:
        for position in reversed(held):
            if (card := slots[position]) and card.face == which:
                return [position]
    deck = which.name if isinstance(which, Deck) else None
    faces = which.faces if isinstance(which, Deck) else [which] if isinstance(which, str) else which
    from_top = [card.face if card and (deck is None or card.deck in (None, deck)) else _TAKEN for card in slots[::-1]]
    chosen = []
    for face in faces:
        try:
            depth = from_top.index(face)
        except ValueError:
            raise RulesError(f"{name!r} does not hold {face!r}. Check faces({name!r}) first.") from None
        from_top[depth] = _TAKEN
        chosen.append(len(slots) - 1 - depth)
    return chosen


def shuffle(writer: EventWriter, stack: str) -> None:
    pile = writer.pile(stack)
    # The cards are sorted first. Otherwise a server, which knows the seed, could arrange them in secret beforehand.
    cards = writer.next_draw().shuffled(writer.layout.in_deck_order(filter(None, pile.slots)))
    cards = renewed(cards, writer.new_ids)
    # The pieces of a board stay on the squares that are occupied.
    places = [at for at, card in enumerate(pile.slots) if card] if writer.layout.board(stack) else range(len(cards))
    slots: Iterable[Card | None] = cards
    if pile.fixed:
        slots = map(dict(zip(places, cards, strict=True)).get, range(len(pile.slots)))
    listed = [card.shown_at(at) for at, card in zip(places, cards, strict=True)] if writer.lists_cards else []
    writer.emit({"type": "shuffle", "stack": stack, "cards": listed}, {stack: Pile(tuple(slots), pile.fixed)})


def turn(writer: EventWriter, stack: str, positions: Sequence[int], side: Side | None) -> None:
    """Turns cards over where they lie."""
    hides_order = writer.layout.hides_order(stack)
    if writer.pile(stack).notes and positions:
        lose_track(writer, stack)
    pile = writer.pile(stack)
    scratch = Scratch(pile, hides_order)
    renew = (side in ("down", None) and hides_order) or writer.layout.hides_order_outside_groups(stack)
    steps: list[Step] = []
    for at in positions:
        card = scratch.slots[at]
        assert card is not None
        turned = Card(next(writer.new_ids) if renew else card.id, card.face, card.deck, side, card.state)
        steps.append({"source": scratch.take(at), "target": scratch.put(at, turned, pile.notes.get(card.id, NO_NOTES))})
    if steps:
        writer.emit({"type": "turn", "stack": stack, "cards": steps})
