"""A game's declarations, resolved: which stacks and variables a table has, and what each viewer gets of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import TypeVar

from pydantic_core import from_json, to_json

from facedown.kit.core.state import BOX, Card, Pile, State, free_seat
from facedown.protocol.rules import BoardRule, Rules, Sight, Visibility

PUBLIC = "public"
OBSERVER = "observer"
ALL = "all"
"""The viewer who sees everything. It is used only for finished games, and for a game's own rules."""
REFEREE = "referee"
"""The viewer who sees only what all the seats have in common."""

_SIGHTS: list[Sight] = ["nothing", "count", "order", "faces"]
_BOX_RULE: Visibility = {
    "name": BOX,
    "per_seat": False,
    "owner": "nothing",
    "others": "nothing",
    "observers": "nothing",
    "public": "nothing",
}
Rule = TypeVar("Rule", bound=Visibility)


@cache
def seat_viewer(seat: int) -> str:
    return f"seat.{seat}"


@cache
def viewer_seat(viewer: str) -> int | None:
    return int(viewer[5:]) if viewer.startswith("seat.") else None


def instances(rules: Sequence[Rule], seats: int) -> Iterator[tuple[str, Rule]]:
    """Yields each declaration under its name or, if it is `per_seat`, under `hand.0`, `hand.1` and so on."""
    for rule in rules:
        names = [f"{rule['name']}.{seat}" for seat in range(seats)] if rule["per_seat"] else [rule["name"]]
        yield from ((name, rule) for name in names)


class Sights(dict[str, Sight]):
    """How much one viewer sees of each stack and variable. An entry is worked out when it is first asked for."""

    def __init__(self, resolve: Callable[[str], Sight]) -> None:
        self._resolve = resolve

    def __missing__(self, name: str) -> Sight:
        return self.setdefault(name, self._resolve(name))


class Layout:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.closed = rules["closed"]
        self._declared = {rule["name"]: rule for rule in (_BOX_RULE, *rules["stacks"], *rules["variables"])}
        self.groups = rules.get("groups", [])
        self.boards: dict[str, BoardRule] = {rule["name"]: rule["board"] for rule in rules["stacks"] if "board" in rule}
        self._sights: dict[str | tuple[str, ...], Sights] = {}
        self._empty_tables: dict[int, State] = {}
        self._hides_order: dict[str, bool] = {}
        decks = rules["decks"]
        components = [(face, deck["name"] if len(decks) > 1 else None) for deck in decks for face in deck["faces"]]
        self.components = tuple(Card(f"b{n}", face, deck) for n, (face, deck) in enumerate(components))
        self._ranks: dict[tuple[str | None, str | None], int] = {
            component: rank for rank, component in enumerate(dict.fromkeys(components))
        }

    @staticmethod
    def of(rules: Rules) -> "Layout":
        """Returns the layout for these rules. Games with the same rules share one layout."""
        return _shared(to_json(rules))

    def empty_table(self, seats: int) -> State:
        if seats not in self._empty_tables:
            self._empty_tables[seats] = self._new_table(seats)
        return self._empty_tables[seats].copy()

    def _new_table(self, seats: int) -> State:
        stacks = {
            name: Pile((None,) * rule.get("places", 0), "places" in rule)
            for name, rule in instances(self.rules["stacks"], seats)
        }
        variables = {name: rule["initial"] for name, rule in instances(self.rules["variables"], seats)}
        return State(tuple(map(free_seat, range(seats))), {BOX: Pile(self.components), **stacks}, variables)

    def in_deck_order(self, cards: Iterable[Card]) -> list[Card]:
        """Sorts cards into the order in which the decks list their faces. Cards with the same face keep their order."""
        ranks = self._ranks
        return sorted(cards, key=lambda card: ranks[card.face, card.deck])

    def sight(self, name: str, viewer: str, groups: Sequence[str] = ()) -> Sight:
        """Returns how much the viewer sees of a stack or variable, as a member of these groups."""
        return self.sights(viewer, groups)[name]

    def sights(self, viewer: str, groups: Sequence[str] = ()) -> Sights:
        key = (viewer, *groups) if groups else viewer
        try:
            return self._sights[key]
        except KeyError:
            return self._sights.setdefault(key, Sights(partial(self._sight_in_groups, viewer, tuple(groups))))

    def groups_of(self, viewer: str, state: State) -> tuple[str, ...]:
        """Returns the groups to which the viewer belongs. The state may be the true one, or that viewer's copy."""
        if not self.groups or (seat := viewer_seat(viewer)) is None:
            return ()
        return tuple(group for group in self.groups if state.vars.get(f"{group}.{seat}"))

    def members(self, state: State) -> dict[str, list[int]]:
        """Returns the seats that belong to each group."""
        seats = range(len(state.seats))
        return {group: [seat for seat in seats if state.vars[f"{group}.{seat}"]] for group in self.groups}

    def is_for_groups(self, name: str) -> bool:
        """Whether the members of some group see more of this stack or variable than other seats do."""
        return "groups" in self._rule(name)

    def hides_order_outside_groups(self, stack: str) -> bool:
        """Whether a seat that has left a group may know this stack's ids, and can no longer follow its cards."""
        return bool(self.groups) and self.is_for_groups(stack) and self.hides_order(stack)

    def declared_name(self, name: str) -> str:
        """Returns `hand` for `hand.0`. The name of what is not `per_seat` stays as it is."""
        return self._rule(name)["name"]

    def owner(self, name: str) -> int | None:
        return int(name.rpartition(".")[2]) if self._rule(name)["per_seat"] else None

    def board(self, stack: str) -> BoardRule | None:
        return self.boards.get(self.declared_name(stack)) if self.boards else None

    def hides_order(self, stack: str) -> bool:
        """Whether some viewer cannot follow a card through this stack."""
        if stack not in self._hides_order:
            rule = self._rule(stack)
            sights = [rule["others"], rule["observers"], rule["public"], rule["owner"] if rule["per_seat"] else "faces"]
            self._hides_order[stack] = "nothing" in sights or "count" in sights
        return self._hides_order[stack]

    def is_open(self, stack: str) -> bool:
        """Whether the stack's faces show to anyone but an owner or an observer."""
        rule = self._rule(stack)
        return "faces" in (rule["others"], rule["public"])

    def _rule(self, name: str) -> Visibility:
        return self._declared.get(name) or self._declared[name.rpartition(".")[0]]

    def _sight_in_groups(self, viewer: str, groups: Sequence[str], name: str) -> Sight:
        more = self._rule(name).get("groups", {})
        return max([self._resolve(name, viewer), *(more.get(group, "nothing") for group in groups)], key=_SIGHTS.index)

    def _resolve(self, name: str, viewer: str) -> Sight:
        rule = self._rule(name)
        if viewer == ALL:
            return "faces"
        if viewer == PUBLIC:
            return "nothing" if self.closed else rule["public"]
        if viewer == OBSERVER:
            return rule["observers"]
        if not rule["per_seat"]:
            return rule["others"]
        if viewer == REFEREE:
            return min(rule["owner"], rule["others"], key=_SIGHTS.index)
        return rule["owner"] if name == f"{rule['name']}.{viewer_seat(viewer)}" else rule["others"]


@lru_cache(maxsize=256)
def _shared(rules: bytes) -> Layout:
    return Layout(from_json(rules))
