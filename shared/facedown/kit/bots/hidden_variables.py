"""Guessing the variables that are hidden from a viewer: by the game's `imagine`, or else from practice games."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from facedown.kit.core.declarations import RulesError, as_json
from facedown.kit.core.layout import Layout, instances
from facedown.kit.core.state import State
from facedown.kit.rules.game import Game
from facedown.kit.table.view import View, viewpoint_of

_CANDIDATES = 24
"""How many moments of the practice games are compared with the view."""

Occasion = tuple[str, str | None, int]
"""A variable's name, the phase, and whether its owner is still to act or, if it has none, how many seats are."""


def hidden_names(view: View) -> list[str]:
    """Returns the variables hidden from a view. Membership of groups is left out, since it follows from the rest."""
    viewpoint = viewpoint_of(view)
    layout = viewpoint.layout
    declared = instances(layout.rules["variables"], len(view.seats))
    sights = viewpoint.sights
    return [name for name, rule in declared if rule["name"] not in layout.groups and sights[name] == "nothing"]


def imagined(game: Game, view: View, random: Random) -> dict[str, Any]:
    """Returns the values that the game's own `imagine` gives for hidden variables."""
    hidden = hidden_names(view)
    if not hidden or game.imagine is None:
        return {}
    values = game.imagine(view, random)
    missing, strange = set(hidden) - values.keys(), [n for n in values if n not in hidden and not view.sees(n)]
    if missing and strange:
        raise RulesError(f"imagine gave a value for {strange[0]!r}, but none for {min(missing)!r}. Use its full name.")
    return {name: as_json(values[name]) for name in hidden if name in values}


class PracticeValues:
    """What the variables held at each moment of some practice games."""

    def __init__(self, layout: Layout, moments: Iterable[State]) -> None:
        self._layout = layout
        self._by_phase: dict[str | None, list[State]] = defaultdict(list)
        self._by_turn: dict[tuple[str | None, tuple[int, ...]], list[State]] = defaultdict(list)
        self._values: dict[Occasion, list[Any]] = defaultdict(list)
        self._leaves: dict[Occasion, dict[tuple[str, type], list[Any]]] = {}
        for state in moments:
            self._by_phase[state.phase].append(state)
            self._by_turn[state.phase, state.active].append(state)
            for name, value in state.vars.items():
                self._values[self._occasion(name, state)].append(value)

    def guess(self, names: list[str], seen: State, random: Random) -> dict[str, Any]:
        """Takes the values from one moment that looked like `seen`, so that they also fit one another."""
        moments = self._by_phase.get(seen.phase) if names else None
        if not moments:
            initial = self._layout.empty_table(len(seen.seats)).vars if names else {}
            return {name: initial[name] for name in names}

        def likeness(moment: State) -> int:
            alike = sum(self._occasion(name, moment) == self._occasion(name, seen) for name in names)
            return alike + sum(moment.vars[name] == value for name, value in seen.vars.items())

        moment, guessed = max(random.choices(moments, k=_CANDIDATES), key=likeness), {}
        for name in names:
            values = self._values.get(occasion := self._occasion(name, seen))
            is_unlike = values and self._occasion(name, moment) != occasion
            guessed[name] = random.choice(values) if values and is_unlike else moment.vars[name]
        return guessed

    def varied(self, name: str, true: State, random: Random) -> Any:
        """Returns another value for a variable. A list or dict keeps its length, which may be no secret."""
        occasion, value = self._occasion(name, true), true.vars[name]
        values = self._values.get(occasion, [])
        if not isinstance(value, list | dict):
            return random.choice([each for each in values if not isinstance(each, list | dict)] or [value])
        if random.random() < 0.5:
            # Which entries are filled may follow from who has acted, so the same seats must be active.
            wholes = [each.vars[name] for each in self._by_turn.get((true.phase, true.active), ())]
            if alike := [each for each in wholes if type(each) is type(value) and len(each) == len(value)]:
                return random.choice(alike)
        if occasion not in self._leaves:
            self._leaves[occasion] = defaultdict(list)
            for place, leaf in (found for each in values for found in _leaves(each, "")):
                self._leaves[occasion][place, type(leaf)].append(leaf)
        return _with_other_leaves(value, "", self._leaves[occasion], random)

    def _occasion(self, name: str, state: State) -> Occasion:
        active, owner = set(state.active).difference(state.asked_secretly), self._layout.owner(name)
        return name, state.phase, len(active) if owner is None else owner in active


def _place(place: str, key: str | int) -> str:
    """Names a part of a value. All items of a list are one place, and so are all entries of a dict by seat."""
    return f"{place}/{'*' if str(key).isdigit() else key}"


def _leaves(value: Any, place: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, list | dict):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(part, _place(place, key))
    else:
        yield place, value


def _with_other_leaves(value: Any, place: str, leaves: dict[tuple[str, type], list[Any]], random: Random) -> Any:
    if isinstance(value, dict):
        return {key: _with_other_leaves(part, _place(place, key), leaves, random) for key, part in value.items()}
    if isinstance(value, list):
        return [_with_other_leaves(part, _place(place, 0), leaves, random) for part in value]
    return random.choice(leaves.get((place, type(value))) or [value])
