"""What is on a game's table, and who sees it. Whatever is not declared visible is hidden."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from facedown.protocol.rules import DeckRule, Sight, StackRule, VariableRule

Audience = Literal["owner", "others", "observers", "public", "everyone"]


class RulesError(Exception):
    """A mistake in a game's code, as opposed to a player's."""


class NobodyCanAct(RulesError):
    pass


@dataclass(frozen=True)
class Deck:
    """Components with the same back. `faces` has one entry for each; `values` holds what is printed on a face."""

    name: str
    faces: Sequence[str]
    values: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def rule(self) -> DeckRule:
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
        return rule


@dataclass(frozen=True)
class Variable:
    """Any JSON value that is not a component: a score, a board."""

    name: str
    initial: Any = None
    _: KW_ONLY
    per_seat: bool = False
    seen_by: Audience | Collection[Audience] = ()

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

        return {
            "name": self.name,
            "per_seat": self.per_seat,
            "owner": sight("owner"),
            "others": sight("others"),
            "observers": sight("observers"),
            "public": sight("public"),
            "initial": self.initial,
        }
