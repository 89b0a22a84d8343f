"""Reading a table through one viewer's eyes."""

from typing import Any

from facedown.kit.declarations import RulesError
from facedown.kit.layout import Layout
from facedown.kit.masker import mask_pile
from facedown.kit.state import Card, Pile, State

NOBODY = -1
"""The `seat` of the referee and of setup."""


class View:
    """What one seat sees. Asking for something that is hidden from it is an error, not an answer."""

    def __init__(self, state: State, layout: Layout, viewer: str, seat: int, options: Any) -> None:
        self.seat = seat
        self.options = options
        self._state = state
        self._layout = layout
        self._viewer = viewer
        self._masked: dict[str, Pile] = {}

    @property
    def seats(self) -> range:
        return range(len(self._state.seats))

    @property
    def phase(self) -> str | None:
        return self._state.phase

    @property
    def active(self) -> tuple[int, ...]:
        """The seats that have been asked and have not yet acted."""
        return self._state.active

    def after(self, seat: int) -> int:
        """The next seat round the table."""
        return (seat + 1) % len(self._state.seats)

    def count(self, stack: str) -> int:
        if stack not in self._state.stacks or self._layout.sight(stack, self._viewer) == "nothing":
            raise self._unknown("stack", stack)
        return self._state.stacks[stack].size

    def cards(self, stack: str) -> tuple[Card | None, ...]:
        """Bottom to top. None is an empty place, or a card in a stack that shows only its count."""
        return self._pile(stack).slots

    def faces(self, stack: str) -> list[str]:
        """The faces that can be seen, bottom to top."""
        return [card.face for card in self._pile(stack).slots if card and card.face is not None]

    def top(self, stack: str) -> str:
        pile = self._pile(stack)
        cards = [card for card in pile.slots if card] if pile.fixed else pile.slots
        if not cards or not cards[-1] or cards[-1].face is None:
            raise RulesError(f"No face can be seen on top of {stack!r}. Check count({stack!r}) first.")
        return cards[-1].face

    def sees(self, variable: str) -> bool:
        """Whether the variable can be seen from here."""
        return variable in self._state.vars and self._layout.sight(variable, self._viewer) != "nothing"

    def __getitem__(self, variable: str) -> Any:
        """A variable's value. Do not change it in place: `Table.set` is the only way."""
        if variable not in self._state.vars or self._layout.sight(variable, self._viewer) == "nothing":
            raise self._unknown("variable", variable)
        return self._state.vars[variable]

    def _pile(self, stack: str) -> Pile:
        if stack not in self._masked:
            self.count(stack)
            pile = mask_pile(self._state.stacks[stack], self._layout, stack, self._viewer)
            assert pile is not None
            self._masked[stack] = pile
        return self._masked[stack]

    def _unknown(self, what: str, name: str) -> RulesError:
        names = self._state.stacks if what == "stack" else self._state.vars
        known = ", ".join(each for each in names if self._layout.sight(each, self._viewer) != "nothing") or "none"
        return RulesError(
            f"There is no {what} {name!r} that can be seen from here (there are: {known}). "
            "Check its spelling, its seat number and who it is declared visible to."
        )
