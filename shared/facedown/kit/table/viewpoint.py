"""The kit's side of a `View`: a state, and the viewer through whose eyes it is read."""

from collections.abc import Sequence
from typing import Any, cast

from facedown.kit.core.declarations import RulesError
from facedown.kit.core.layout import Layout
from facedown.kit.core.masker import mask_pile
from facedown.kit.core.state import Pile, State
from facedown.protocol.events import Event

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
        self.history: Sequence[Event] = ()
        """The viewer's events so far, in the view that a bot is given. The sampler's guesses agree with them."""
        self.groups = layout.groups_of(viewer, state) if layout.groups else ()
        self.sights = layout.sights(viewer, self.groups)
        self._masked: dict[str, Pile] = {}

    def members(self, group: str) -> list[int]:
        """Returns the seats that the viewer knows to belong to a group."""
        if group not in self.layout.groups:
            known = ", ".join(self.layout.groups) or "none"
            raise RulesError(f"There is no group {group!r} (there are: {known}). Add it to the game's groups.")
        names = enumerate(f"{group}.{seat}" for seat in range(len(self.state.seats)))
        return [seat for seat, name in names if self.state.vars.get(name) and self.sights[name] != "nothing"]

    def pile(self, stack: str) -> Pile:
        """Returns the stack's contents as the viewer sees them. Raises `RulesError` if the viewer sees nothing."""
        if stack not in self._masked:
            whole = self.state.stacks.get(stack)
            pile = None if whole is None else mask_pile(whole, self.layout, stack, self.viewer, self.groups)
            if pile is None:
                raise self.unknown_name("stack", stack)
            self._masked[stack] = pile
        return self._masked[stack]

    def position(self, stack: str, at: int | Sequence[int]) -> int:
        """Returns the position that `at` names, which on a board may be a square."""
        board = self.layout.board(stack)
        if not isinstance(at, tuple | list):
            if board and at in self.blocked(stack):
                raise RulesError(f"The place {at} of {stack!r} is blocked. Name squares, and take them from the Board.")
            return cast(int, at)
        if board is None:
            raise RulesError(f"{stack!r} has no square {at!r}. Give it board=Board(...), or give a position from 0.")
        x, y = at
        if not (0 <= x < board["width"] and 0 <= y < board["height"]) or [x, y] in board["blocked"]:
            raise RulesError(f"{stack!r} has no open square {tuple(at)}. Test with `square in board` first.")
        return int(y * board["width"] + x)

    def blocked(self, stack: str) -> list[int]:
        """Returns the positions of a board's blocked squares."""
        board = self.layout.board(stack)
        return [y * board["width"] + x for x, y in board["blocked"]] if board else []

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
