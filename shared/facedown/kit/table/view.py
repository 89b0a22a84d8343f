"""Reading a table through one viewer's eyes."""

from collections.abc import Collection
from typing import Any

from msgspec.json import decode, encode

from facedown.kit.core.declarations import PLAIN_TYPES, RulesError, Square
from facedown.kit.core.layout import REFEREE, Layout, seat_viewer
from facedown.kit.core.masker import mask_active
from facedown.kit.core.state import NO_NOTES, Card, State
from facedown.kit.table.viewpoint import NOBODY, Viewpoint


class View:
    """What one seat sees. Asking for something that is hidden from the seat raises `RulesError`."""

    def __init__(self, viewpoint: Viewpoint) -> None:
        self.seat = viewpoint.seat
        self.seats = range(len(viewpoint.state.seats))
        self.options = viewpoint.options
        self._viewpoint = viewpoint
        self._state = viewpoint.state
        self._sights = viewpoint.sights

    @property
    def phase(self) -> str | None:
        return self._state.phase

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have been asked and have not yet acted, as far as this view may know."""
        return mask_active(self._state, self._viewpoint.layout, self._viewpoint.viewer)

    @property
    def still_in(self) -> list[int]:
        """The seats that have not been knocked out."""
        return self._state.still_in()

    def members(self, group: str) -> list[int]:
        """Returns the seats that this view knows to belong to a group."""
        return self._viewpoint.members(group)

    def after(self, seat: int, among: Collection[int] | None = None) -> int:
        """Returns the next seat round the table. Seats that are out, or else not `among` these, are skipped."""
        seats = self._state.seats
        for step in range(1, len(seats) + 1):
            following = (seat + step) % len(seats)
            if "out" not in seats[following] if among is None else following in among:
                return following
        raise RulesError(f"No seat comes after {seat} among {among!r}. End the game when nobody is left.")

    def count(self, stack: str) -> int:
        pile = self._state.stacks.get(stack)
        if pile is None or self._sights[stack] == "nothing":
            raise self._viewpoint.unknown_name("stack", stack)
        return pile.size if pile.fixed else len(pile.slots)

    def cards(self, stack: str) -> tuple[Card | None, ...]:
        """Returns the cards from bottom to top. None is an empty place, or a card of which only the count is seen."""
        slots = self._viewpoint.pile(stack).slots
        return tuple([c._replace(state=_copy(c.state)) if c and c.state is not None else c for c in slots])

    def faces(self, stack: str) -> list[str]:
        """Returns the faces that can be seen, from bottom to top."""
        return [card.face for card in self._viewpoint.pile(stack).slots if card and card.face is not None]

    def pieces(self, stack: str) -> dict[Square, Card]:
        """Returns the components on a board, by square."""
        cards = self.cards(stack)
        if (board := self._viewpoint.layout.board(stack)) is None:
            raise RulesError(f"{stack!r} has no squares. Give it board=Board(...).")
        return {(at % board["width"], at // board["width"]): card for at, card in enumerate(cards) if card}

    def marks(self, stack: str, at: int | Square) -> dict[str, Any]:
        """Returns the marks that can be seen on the card at a position."""
        pile, position = self._viewpoint.pile(stack), self._viewpoint.position(stack, at)
        card = pile.slots[position] if -len(pile.slots) <= position < len(pile.slots) else None
        marks = pile.notes.get(card.id, NO_NOTES).marks if card else {}
        return _copy(marks) if marks else {}

    def rolled(self, stack: str) -> list[Any]:
        """Returns the values of the dice that can be seen, from bottom to top."""
        return [card.state["value"] for card in self.cards(stack) if card and card.state and "value" in card.state]

    def top(self, stack: str) -> str:
        pile = self._viewpoint.pile(stack)
        cards = [card for card in pile.slots if card] if pile.fixed else pile.slots
        if not cards or not cards[-1] or cards[-1].face is None:
            raise RulesError(f"No face can be seen on top of {stack!r}. Check count({stack!r}) first.")
        return cards[-1].face

    def sees(self, variable: str) -> bool:
        """Whether this view can read the variable."""
        return variable in self._state.vars and self._sights[variable] != "nothing"

    def __getitem__(self, variable: str) -> Any:
        """Returns a copy of a variable's value. Only `Table.set` changes the variable."""
        try:
            value = self._state.vars[variable]
        except KeyError:
            raise self._viewpoint.unknown_name("variable", variable) from None
        if self._sights[variable] == "nothing":
            raise self._viewpoint.unknown_name("variable", variable)
        if type(value) in PLAIN_TYPES:
            return value
        copies = self._viewpoint.copies
        if variable not in copies or copies[variable][0] is not value:
            copies[variable] = value, _copy(value)
        return copies[variable][1]


def seat_view(state: State, layout: Layout, seat: int, options: Any) -> View:
    """Returns what a seat sees of the state. For `NOBODY`, returns what the referee sees."""
    return View(Viewpoint(state, layout, REFEREE if seat == NOBODY else seat_viewer(seat), seat, options))


def viewpoint_of(view: View) -> Viewpoint:
    """Returns what lies behind a view. The kit needs this where an author hands a view back, as to `sample_state`."""
    return view._viewpoint  # noqa: SLF001 - a public member would be offered to every author


def _copy(value: Any) -> Any:
    return decode(encode(value))
