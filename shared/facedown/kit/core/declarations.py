"""What is on a game's table, and who sees it. Whatever is not declared visible is hidden."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, get_args

from pydantic_core import PydanticSerializationError, from_json, to_json

from facedown.protocol.rules import Arrangement, DeckRule, Sight, StackRule, VariableRule

Audience = Literal["owner", "others", "observers", "public", "everyone"]

_PLAIN = frozenset({str, int, bool, type(None)})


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
        values = {face: dict(printed) for face, printed in self.values.items()}
        return {"name": self.name, "faces": list(self.faces), "values": values}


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

    def rule(self) -> StackRule:
        rule: StackRule = {
            "name": self.name,
            "per_seat": self.per_seat,
            "owner": self.owner or self.everyone,
            "others": self.others or self.everyone,
            "observers": self.observers or self.everyone,
            "public": self.public or self.everyone,
        }
        sights = {rule["owner"], rule["others"], rule["observers"], rule["public"]}
        if unknown := sights - {"nothing", "count", "order", "faces"}:
            raise RulesError(f"Stack {self.name!r} shows {unknown.pop()!r}. Use nothing, count, order or faces.")
        if self.owner and not self.per_seat:
            raise RulesError(f"Stack {self.name!r} has no owner. Add per_seat=True.")
        if self.places is not None:
            if "count" in sights:
                raise RulesError(f"Stack {self.name!r} has places, so it cannot show only a count. Use 'order'.")
            rule["places"] = self.places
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
    seen_by: Audience | Collection[Audience] = ()
    label: str | None = None
    """What the generic table calls the variable. By default it shows the name. An empty label hides it."""

    def rule(self) -> VariableRule:
        audiences = {self.seen_by} if isinstance(self.seen_by, str) else set(self.seen_by)
        if unknown := audiences - {"owner", "others", "observers", "public", "everyone"}:
            raise RulesError(
                f"Variable {self.name!r} is seen by {unknown.pop()!r}. "
                "Use owner, others, observers, public or everyone."
            )
        if "owner" in audiences and not self.per_seat:
            raise RulesError(f"Variable {self.name!r} has no owner. Add per_seat=True.")

        def sight(audience: Audience) -> Sight:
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
        if self.label is not None:
            rule["label"] = self.label
        return rule


def as_json(value: Any) -> Any:
    """Returns a copy of the value as the log will give it back: tuples become lists, and keys become strings."""
    if type(value) in _PLAIN:
        return value
    try:
        return from_json(to_json(value), allow_inf_nan=False)
    except (PydanticSerializationError, ValueError):
        raise RulesError(f"{value!r} cannot be stored. Use numbers, strings, lists and dicts.") from None
