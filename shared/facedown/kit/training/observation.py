"""A seat's view as an array of numbers. docs/training.md says what the array holds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from facedown.kit.core.layout import Layout, instances, seat_viewer
from facedown.kit.core.masker import EXPOSED, mask_state
from facedown.kit.core.state import NO_NOTES, Card, Pile, State
from facedown.kit.training.value_shapes import Columns, Entries, Write, distinct
from facedown.protocol.rules import Sight, StackRule, Visibility

FEW_CARDS = 8
"""A stack that never held more in practice is also given card by card."""
FEW_MARKED_CARDS = 16
"""The same, for a stack whose cards had marks or states."""


class Observer:
    """The entries follow from the declarations, and from the sizes and shapes in `practice`, which has true states."""

    def __init__(self, layout: Layout, phases: Sequence[str], practice: Sequence[State]) -> None:
        self._layout, seats = layout, range(len(practice[0].seats))
        self._components = list(dict.fromkeys((card.deck, card.face) for card in layout.components))
        self._columns = columns = Columns(list(dict.fromkeys(str(face) for _, face in self._components)))
        self._own, self._active, self._out = (
            [columns.add(f"{word}={seat}") for seat in seats] for word in ("seat", "active", "out")
        )
        self._phases: dict[str | None, int] = {name: columns.add(f"phase={name}") for name in phases}
        piles = _by_declaration(layout, (state.stacks for state in practice))
        values = _by_declaration(layout, (state.vars for state in practice))
        self._stacks = {
            name: self._for_stack(name, rule, piles[rule["name"]])
            for name, rule in instances(layout.rules["stacks"], len(seats))
            if _seats_sights(rule) != {"nothing"}
        }
        self._variables = {
            name: columns.for_values(name, distinct(values[rule["name"]]))
            for name, rule in instances(layout.rules["variables"], len(seats))
            if _seats_sights(rule) != {"nothing"}
        }
        self.names = columns.names

    def observe(self, state: State, seat: int) -> Entries:
        return self.encode(mask_state(state, self._layout, seat_viewer(seat)), seat)

    def encode(self, seen: State, seat: int) -> Entries:
        """Returns the entries for the seat's own copy of a state."""
        entries: Entries = {self._own[seat]: 1}
        for each in seen.seats:
            if "out" in each:
                entries[self._out[each["seat"]]] = 1
            if each["seat"] in seen.active:
                entries[self._active[each["seat"]]] = 1
        if seen.phase in self._phases:
            entries[self._phases[seen.phase]] = 1
        for name, pile in seen.stacks.items():
            if pile.slots:
                self._stacks[name](pile, entries)
        for name, value in seen.vars.items():
            self._variables[name](value, entries)
        return entries

    def _for_stack(self, name: str, rule: StackRule, piles: list[Pile]) -> Write:
        columns, sights = self._columns, _seats_sights(rule)
        size, count = columns.add(f"{name} count"), self._for_faces(name)
        top = self._for_faces(f"{name} top") if "faces" in sights and "places" not in rule else None
        states = distinct(card.state for pile in piles for card in pile.slots if card and card.state)
        marks = distinct(notes.marks for pile in piles for notes in pile.notes.values() if notes.marks)
        largest = max(len(pile.slots) for pile in piles)
        if "places" not in rule:
            is_followed = not sights.isdisjoint({"order", "faces"})
            largest = min(largest, FEW_MARKED_CARDS) if states or marks else largest * (1 < largest <= FEW_CARDS)
            largest *= is_followed
        places = [self._for_place(f"{name}[{at}]", states, marks) for at in range(largest)]

        def write(pile: Pile, entries: Entries) -> None:
            entries[size] = pile.size
            count(filter(None, pile.slots), entries)
            if top and pile.slots[-1]:
                top(pile.slots[-1:], entries)
            for place, card in zip(places, pile.slots, strict=False):
                if card:
                    place(card, pile, entries)

        return write

    def _for_faces(self, name: str) -> Write:
        """Adds an entry for each component, and one for each back."""
        known = [*self._components, *dict.fromkeys((deck, None) for deck, _ in self._components)]
        columns = {
            (deck, face): self._columns.add(f"{name}={f'{deck} ' if deck else ''}{face or 'back'}")
            for deck, face in known
        }

        def write(cards: Iterable[Card], entries: Entries) -> None:
            for card in cards:
                at = columns[card.deck, card.face]
                entries[at] = entries.get(at, 0) + 1

        return write

    def _for_place(self, name: str, states: list[object], marks: list[object]) -> Callable[[Card, Pile, Entries], None]:
        columns, face = self._columns, self._for_faces(name)
        exposed = columns.add(f"{name} face up")
        write_state = columns.for_values(f"{name} state", states) if states else None
        write_marks = columns.for_values(f"{name} marks", [{}, *marks]) if marks else None

        def write(card: Card, pile: Pile, entries: Entries) -> None:
            face([card], entries)
            if card.side in EXPOSED:
                entries[exposed] = 1
            if write_state:
                write_state(card.state, entries)
            if write_marks:
                write_marks(pile.notes.get(card.id, NO_NOTES).marks, entries)

        return write


def _seats_sights(rule: Visibility) -> set[Sight]:
    """Returns each way in which some seat can see a stack or variable."""
    return {rule["others"], rule["owner"] if rule["per_seat"] else rule["others"], *rule.get("groups", {}).values()}


def _by_declaration(layout: Layout, moments: Iterable[Mapping[str, Any]]) -> dict[str, list[Any]]:
    """Gathers what stacks or variables held. Those of all seats go together, so that each seat's get the same shape."""
    found = defaultdict(list)
    for (name, _), value in {(name, id(value)): value for each in moments for name, value in each.items()}.items():
        found[layout.declared_name(name)].append(value)
    return found
