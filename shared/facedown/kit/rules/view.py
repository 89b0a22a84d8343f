"""Reading a table through one viewer's eyes."""

from collections.abc import Collection
from typing import Any

from msgspec.json import decode, encode

from facedown.kit.core.declarations import RulesError
from facedown.kit.core.layout import Layout
from facedown.kit.core.masker import mask_pile
from facedown.kit.core.state import Card, Pile, State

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
        self._lent: dict[str, tuple[Any, Any]] = {}
        """For each list or dict that was read: the state's own, which earlier states share, and the reader's copy."""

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

    def after(self, seat: int, among: Collection[int] | None = None) -> int:
        """The next seat round the table, skipping any that is not `among` these."""
        size = len(self._state.seats)
        for step in range(1, size + 1):
            if among is None or (seat + step) % size in among:
                return (seat + step) % size
        raise RulesError(f"No seat comes after {seat} among {among!r}. End the game when nobody is left.")

    def count(self, stack: str) -> int:
        if stack not in self._state.stacks or self._layout.sight(stack, self._viewer) == "nothing":
            raise self._unknown("stack", stack)
        return self._state.stacks[stack].size

    def cards(self, stack: str) -> tuple[Card | None, ...]:
        """Bottom to top. None is an empty place, or a card in a stack that shows only its count."""
        slots = self._pile(stack).slots
        return tuple(c._replace(state=_copy(c.state)) if c and c.state is not None else c for c in slots)

    def faces(self, stack: str) -> list[str]:
        """The faces that can be seen, bottom to top."""
        return [card.face for card in self._pile(stack).slots if card and card.face is not None]

    def rolled(self, stack: str) -> list[Any]:
        """What the dice that can be seen show, bottom to top."""
        return [card.state["value"] for card in self.cards(stack) if card and card.state and "value" in card.state]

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
        """A copy of a variable's value. Only `Table.set` changes the variable."""
        if variable not in self._state.vars or self._layout.sight(variable, self._viewer) == "nothing":
            raise self._unknown("variable", variable)
        value = self._state.vars[variable]
        if not isinstance(value, (list, dict)):
            return value
        if variable not in self._lent or self._lent[variable][0] is not value:
            self._lent[variable] = value, _copy(value)
        return self._lent[variable][1]

    def _pile(self, stack: str) -> Pile:
        if stack not in self._masked:
            self.count(stack)
            pile = mask_pile(self._state.stacks[stack], self._layout, stack, self._viewer)
            assert pile is not None
            self._masked[stack] = pile
        return self._masked[stack]

    def _unknown(self, what: str, name: str) -> RulesError:
        names = self._state.stacks if what == "stack" else self._state.vars
        if name in names:
            return RulesError(
                f"The {what} {name!r} is hidden from {self._viewer}. Read it in resolve, or declare it visible."
            )
        return RulesError(
            f"There is no {what} {name!r} (there are: {', '.join(names) or 'none'}). "
            f"Check its spelling and its seat number, or add it to the game's {what}s."
        )


def _copy(value: Any) -> Any:
    return decode(encode(value))
