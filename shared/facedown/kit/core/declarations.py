"""What is on a game's table, and who sees it. Whatever is not declared visible is hidden."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import count, takewhile
from typing import Any, get_args

from pydantic_core import PydanticSerializationError, from_json, to_json

from facedown.protocol.rules import Arrangement, BoardRule, DeckRule, Sight, StackRule, VariableRule

AUDIENCES = ("owner", "others", "observers", "public", "everyone")
"""The words for who sees a variable. Any other word is the name of a group."""
Square = tuple[int, int]

PLAIN_TYPES = frozenset({str, int, bool, type(None)})
"""The types whose values are stored as they are, and cannot be changed in place."""


class RulesError(Exception):
    """A mistake in a game's code, as opposed to a player's."""


class NobodyCanAct(RulesError):
    """The game is not over, but no seat was asked, or a seat that was asked has no action on offer."""


class BadResult(RulesError):
    """The game ended with a reason or with scores that cannot be stored."""


@dataclass(frozen=True)
class Deck:
    """Components with the same back. `faces` has one entry for each; `values` holds what is printed on a face."""

    name: str
    faces: Sequence[str]
    values: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def rule(self) -> DeckRule:
        if isinstance(self.faces, str) or not all(isinstance(face, str) for face in self.faces):
            raise RulesError(f"Deck {self.name!r} needs a list of strings as its faces, such as ['1', '2', '2'].")
        if not all(isinstance(printed, Mapping) for printed in self.values.values()):
            raise RulesError(
                f"Deck {self.name!r} needs a dict for each face in values, such as {{'guard': {{'rank': 1}}}}."
            )
        values = {face: dict(printed) for face, printed in self.values.items()}
        return {"name": self.name, "faces": list(self.faces), "values": values}


@dataclass(frozen=True)
class Board:
    """The squares of a stack, as `(x, y)` from `(0, 0)` at the bottom left."""

    width: int
    height: int
    _: KW_ONLY
    blocked: Collection[Square] = ()
    rotation: Mapping[int, int] = field(default_factory=dict)
    """For a seat that sits at another side: the degrees by which its board is turned clockwise."""

    def __contains__(self, square: Sequence[int]) -> bool:
        x, y = square
        return 0 <= x < self.width and 0 <= y < self.height and (x, y) not in self.blocked

    @property
    def squares(self) -> list[Square]:
        """The squares that are not blocked, row by row."""
        return [(x, y) for y in range(self.height) for x in range(self.width) if (x, y) in self]

    def lines(self, square: Sequence[int], *, diagonals: bool = False) -> Iterator[list[Square]]:
        """Yields, for each direction that has any, the squares from here to the edge or to a blocked square."""
        x, y = square
        for right, up in ((0, 1), (1, 0), (0, -1), (-1, 0), *([(1, 1), (1, -1), (-1, -1), (-1, 1)] * diagonals)):
            if line := list(takewhile(self.__contains__, ((x + n * right, y + n * up) for n in count(1)))):
                yield line

    def rule(self) -> BoardRule:
        if not all(type(side) is int and side > 0 for side in (self.width, self.height)):
            raise RulesError("A board needs a width and a height of at least 1.")
        for square in self.blocked:
            if not isinstance(square, tuple) or square not in Board(self.width, self.height):
                raise RulesError(f"The blocked square {square!r} is not on the board. Give tuples (x, y), from 0.")
        if not set(self.rotation.values()) <= {0, 90, 180, 270}:
            raise RulesError("A board's rotation gives 0, 90, 180 or 270 degrees for a seat, such as {1: 180}.")
        return {
            "width": self.width,
            "height": self.height,
            "blocked": [list(square) for square in sorted(self.blocked)],
            "rotation": {str(seat): degrees for seat, degrees in self.rotation.items()},
        }


@dataclass(frozen=True)
class Stack:
    """A place for components. `everyone` is what each kind of viewer gets unless it is named separately."""

    name: str
    _: KW_ONLY
    per_seat: bool = False
    everyone: Sight = "nothing"
    owner: Sight | None = None
    others: Sight | None = None
    observers: Sight | None = None
    public: Sight | None = None
    places: int | None = None
    label: str | None = None
    """What the generic table calls the stack. By default it shows the name."""
    layout: Arrangement | None = None
    """How the generic table lays the stack out. By default, that follows from who sees the stack."""
    columns: int | None = None
    """The width of a grid."""
    groups: Mapping[str, Sight] | None = None
    """What the members of a group see, by the group's name."""
    board: Board | None = None

    def rule(self) -> StackRule:
        rule: StackRule = {
            "name": self.name,
            "per_seat": self.per_seat,
            "owner": self.owner or self.everyone,
            "others": self.others or self.everyone,
            "observers": self.observers or self.everyone,
            "public": self.public or self.everyone,
        }
        sights = {rule["owner"], rule["others"], rule["observers"], rule["public"], *(self.groups or {}).values()}
        if unknown := sights - {"nothing", "count", "order", "faces"}:
            raise RulesError(f"Stack {self.name!r} shows {unknown.pop()!r}. Use nothing, count, order or faces.")
        if self.owner and not self.per_seat:
            raise RulesError(f"Stack {self.name!r} has no owner. Add per_seat=True.")
        if self.groups:
            rule["groups"] = dict(self.groups)
        if self.places is not None:
            rule["places"] = self.places
        if self.board is not None:
            if (self.places, self.layout, self.columns) != (None, None, None):
                raise RulesError(f"Stack {self.name!r} is a board. Leave out its places, layout and columns.")
            rule["board"] = self.board.rule()
            rule.update({"places": self.board.width * self.board.height, "layout": "grid", "columns": self.board.width})
        if "places" in rule and "count" in sights:
            raise RulesError(f"Stack {self.name!r} has places, so it cannot show only a count. Use 'order'.")
        if self.label is not None:
            rule["label"] = self.label
        if self.layout is not None:
            if self.layout not in get_args(Arrangement):
                raise RulesError(f"Stack {self.name!r} has the layout {self.layout!r}. Use pile, fan, row or grid.")
            rule["layout"] = self.layout
        if self.columns is not None:
            if self.layout != "grid" or self.columns < 1:
                raise RulesError(f"Stack {self.name!r} has columns. Give it layout='grid', and at least one column.")
            rule["columns"] = self.columns
        return rule


@dataclass(frozen=True)
class Variable:
    """Any JSON value that is not a component: a score, a board."""

    name: str
    initial: Any = None
    _: KW_ONLY
    per_seat: bool = False
    seen_by: str | Collection[str] = ()
    """Some of `AUDIENCES`, and names of groups."""
    label: str | None = None
    """What the generic table calls the variable. By default it shows the name. An empty label hides it."""

    def rule(self) -> VariableRule:
        audiences = {self.seen_by} if isinstance(self.seen_by, str) else set(self.seen_by)
        if "owner" in audiences and not self.per_seat:
            raise RulesError(f"Variable {self.name!r} has no owner. Add per_seat=True.")

        def sight(audience: str) -> Sight:
            return "faces" if audiences & {audience, "everyone"} else "nothing"

        rule: VariableRule = {
            "name": self.name,
            "per_seat": self.per_seat,
            "owner": sight("owner"),
            "others": sight("others"),
            "observers": sight("observers"),
            "public": sight("public"),
            "initial": as_json(self.initial),
        }
        if groups := sorted(audiences.difference(AUDIENCES), key=str):
            rule["groups"] = dict.fromkeys(groups, "faces")
        if self.label is not None:
            rule["label"] = self.label
        return rule


def as_json(value: Any) -> Any:
    """Returns a copy of the value as the log will give it back: tuples become lists, and keys become strings."""
    if type(value) in PLAIN_TYPES:
        return value
    try:
        return from_json(to_json(value), allow_inf_nan=False)
    except (PydanticSerializationError, ValueError):
        raise RulesError(f"{value!r} cannot be stored. Use numbers, strings, lists and dicts.") from None
