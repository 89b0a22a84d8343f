"""The kit's side of a `View`: a state, and the viewer through whose eyes it is read."""

from typing import Any

from facedown.kit.core.declarations import RulesError
from facedown.kit.core.layout import Layout
from facedown.kit.core.masker import mask_pile
from facedown.kit.core.state import Pile, State

NOBODY = -1
"""The `seat` of the referee and of setup."""


class Viewpoint:
    """`state` may be the true state, with every secret in it, so an author's code only ever gets the `View`."""

    def __init__(self, state: State, layout: Layout, viewer: str, seat: int, options: Any) -> None:
        self.state = state
        self.layout = layout
        self.viewer = viewer
        self.seat = seat
        self.options = options
        self.copies: dict[str, tuple[Any, Any]] = {}
        """For each variable that was read and holds a list or dict: the state's own value, and the reader's copy."""
        self._masked: dict[str, Pile] = {}

    def pile(self, stack: str) -> Pile:
        """Returns the stack's contents as the viewer sees them. Raises `RulesError` if the viewer sees nothing."""
        if stack not in self._masked:
            whole = self.state.stacks.get(stack)
            pile = None if whole is None else mask_pile(whole, self.layout, stack, self.viewer)
            if pile is None:
                raise self.unknown_name("stack", stack)
            self._masked[stack] = pile
        return self._masked[stack]

    def unknown_name(self, what: str, name: str) -> RulesError:
        """Returns the error for a stack or variable that does not exist, or that is hidden from the viewer."""
        names = self.state.stacks if what == "stack" else self.state.vars
        if name in names:
            return RulesError(
                f"The {what} {name!r} is hidden from {self.viewer}. Read it in resolve, or declare it visible."
            )
        return RulesError(
            f"There is no {what} {name!r} (there are: {', '.join(names) or 'none'}). "
            f"Check its spelling and its seat number, or add it to the game's {what}s."
        )
