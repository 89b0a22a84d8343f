"""Shuffles and rolls as explicit chance, one card or die at a time.

A step is run with the outcomes that have been chosen so far, and stops where it needs one more. A shuffled card that
no seat can see gets its face only when the rules first use it, so a deck that is never dealt adds nothing to the tree.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from facedown.kit.core.chance import Draw
from facedown.kit.core.layout import Layout, seat_viewer
from facedown.kit.core.state import Card
from facedown.kit.play.simulation import MakeWriter, Simulation, UntimedWriter
from facedown.kit.table.moves import At, Move, Which, choose
from facedown.kit.table.table import Table, To
from facedown.kit.training.action_numbers import NotExpressible
from facedown.protocol.views import Side

MOST_SIDES = 100
T = TypeVar("T")
Step = Callable[[MakeWriter], Simulation]


class Outcome(NamedTuple):
    probability: float
    name: str


class Dealt(NamedTuple):
    simulation: Simulation
    undecided: frozenset[str]
    """The ids of the cards whose faces are still to be chosen. Until then, those of one stack hold any of theirs."""


def most_outcomes(layout: Layout) -> int:
    return max(len(layout.components), MOST_SIDES)


def attempt(step: Step, undecided: frozenset[str], chosen: Sequence[int]) -> Dealt | dict[int, Outcome]:
    """Returns where the step leads, or the outcomes from which chance must choose next.

    A card's outcome is its position among the game's components, and a die's is the position of its side.
    """
    dealer = _Dealer(undecided, chosen)

    def make_writer(*arguments: Any) -> _DealingWriter:
        writer = _DealingWriter(*arguments)
        writer.dealer = dealer
        return writer

    try:
        return Dealt(step(make_writer), frozenset(dealer.undecided))
    except _NeedsOutcome as need:
        return need.outcomes


class _NeedsOutcome(BaseException):
    """It is no `Exception`, which a game's own code might catch."""

    def __init__(self, outcomes: dict[int, Outcome]) -> None:
        self.outcomes = outcomes


class _Dealer:
    def __init__(self, undecided: Iterable[str], chosen: Sequence[int]) -> None:
        self.undecided = set(undecided)
        self._chosen = list(reversed(chosen))

    def side(self, sides: int) -> int:
        if sides > MOST_SIDES:
            raise NotExpressible(f"A chance node takes a die of up to {MOST_SIDES} sides, and this one has {sides}.")
        if sides > 1 and not self._chosen:
            raise _NeedsOutcome({side: Outcome(1 / sides, f"side {side + 1}") for side in range(sides)})
        return self._chosen.pop() if sides > 1 else 0

    def cards(self, cards: Iterable[Card], count: int, layout: Layout) -> list[Card]:
        """Returns the cards in another order, of which the first `count` have been drawn."""
        alike: dict[tuple[str | None, str | None], dict[str, list[Card]]] = defaultdict(lambda: defaultdict(list))
        for card in cards:
            alike[card.deck, card.face][repr(card.state)].append(card)
        # Cards with one face and different states take the positions of that face's other copies.
        left: dict[int, list[Card]] = {}
        for at, component in enumerate(layout.components):
            if by_state := alike.get((component.deck, component.face)):
                left[at] = by_state.pop(min(by_state))
        drawn = []
        for _ in range(count):
            if len(left) > 1 and not self._chosen:
                total = sum(map(len, left.values()))
                raise _NeedsOutcome({at: Outcome(len(each) / total, str(each[0].face)) for at, each in left.items()})
            at = self._chosen.pop() if len(left) > 1 else next(iter(left))
            drawn.append(left[at].pop())
            if not left[at]:
                del left[at]
        return [*drawn, *(card for each in left.values() for card in each)]


class _DealingWriter(UntimedWriter):
    dealer: _Dealer
    shuffles_later = False

    def table(self) -> Table:
        return _DealingTable(self, self.game)

    def next_draw(self) -> Draw:
        return _ChosenDraw(self)

    def can_shuffle_later(self, stack: str) -> bool:
        """Whether the order that a shuffle gives this stack would show in nothing that a seat sees."""
        layout, cards = self.layout, [card for card in self.pile(stack).slots if card]
        sights = {layout.sight(stack, seat_viewer(seat), layout.groups) for seat in self.seats}
        return "faces" not in sights and ("order" not in sights or len({card.deck for card in cards}) == 1)

    def decide(self, stack: str, positions: Iterable[int] | None = None) -> None:
        """Gives their faces to the cards at these positions, or to all in the stack."""
        pile, undecided = self.pile(stack), self.dealer.undecided
        open_cards = {at: card for at, card in enumerate(pile.slots) if card and card.id in undecided}
        if wanted := [at for at in (open_cards if positions is None else positions) if at in open_cards]:
            slots, order = list(pile.slots), [*wanted, *sorted(open_cards.keys() - wanted)]
            for at, card in zip(order, self.dealer.cards(open_cards.values(), len(wanted), self.layout), strict=True):
                slots[at] = card._replace(id=open_cards[at].id)
            self.state.stacks[stack] = pile._replace(slots=tuple(slots))
            undecided.difference_update(open_cards[at].id for at in wanted)


class _ChosenDraw(Draw):
    def __init__(self, writer: _DealingWriter) -> None:
        self._writer = writer

    def below(self, bound: int) -> int:
        return self._writer.dealer.side(bound)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        writer, cards = self._writer, cast(Sequence[Card], items)
        return cast(list[T], writer.dealer.cards(cards, 0 if writer.shuffles_later else len(cards), writer.layout))


class _DealingTable(Table):
    """Before the rules read or touch a card, it decides that card's face."""

    _writer: _DealingWriter

    def shuffle(self, stack: str) -> None:
        writer = self._writer
        writer.dealer.undecided.difference_update(card.id for card in writer.pile(stack).slots if card)
        writer.shuffles_later = writer.can_shuffle_later(stack)
        super().shuffle(stack)
        if writer.shuffles_later:
            writer.dealer.undecided.update(card.id for card in writer.pile(stack).slots if card)

    def move(self, stack: str, which: Which = 1, *, at: At | None = None) -> Move:
        self._decide(stack, which, at)
        return super().move(stack, which, at=at)

    def turn(self, stack: str, side: Side | None, which: Which = 1, *, at: At | None = None) -> None:
        self._decide(stack, which, at)
        super().turn(stack, side, which, at=at)

    def show(self, stack: str, which: Which = None, *, at: At | None = None, to: To) -> None:
        self._decide(stack, self.count(stack) if which is None else which, at)
        super().show(stack, which, at=at, to=to)

    def mark(self, stack: str, at: At, name: str, value: Any = True, *, to: To | None = None) -> None:
        self._decide(stack, None, at)
        super().mark(stack, at, name, value, to=to)

    def set_state(self, stack: str, at: At, key: str | Sequence[str | int], value: Any) -> None:
        self._decide(stack, None, at)
        super().set_state(stack, at, key, value)

    def roll(self, stack: str, sides: int | Sequence[Any] = 6, *, at: At | None = None) -> None:
        self._decide(stack, self.count(stack), at)
        super().roll(stack, sides, at=at)

    def top(self, stack: str) -> str:
        self._decide(stack, min(1, self.count(stack)), None)
        return super().top(stack)

    def cards(self, stack: str) -> tuple[Card | None, ...]:
        self._writer.decide(stack)
        return super().cards(stack)

    def faces(self, stack: str) -> list[str]:
        self._writer.decide(stack)
        return super().faces(stack)

    def _decide(self, stack: str, which: Which, at: At | None) -> None:
        if self._writer.dealer.undecided:
            is_by_position = at is not None or which is None or isinstance(which, int)
            self._writer.decide(stack, choose(self._writer, stack, which, at) if is_by_position else None)
