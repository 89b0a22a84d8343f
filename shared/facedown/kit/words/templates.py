"""Filling a look's templates, as the browser does. protocol/look.py says what their names mean."""

import re
from collections.abc import Mapping
from typing import Any

from facedown.kit.core.state import State
from facedown.kit.words.quoting import one_line
from facedown.kit.words.wording import HIDDEN, Wording, capitalised

_PLACEHOLDER = re.compile(r"\{([\w.-]+)(?::(\w+))?\}")
_MISSING = object()


class Written(str):
    """A value that is in words already."""


def names_in(template: str) -> set[str]:
    return {name.partition(".")[0] for name, _ in _PLACEHOLDER.findall(template)}


def fill(template: str, words: Wording, state: State, values: Mapping[str, Any]) -> str:
    """`state` is the viewer's table at that moment, and `values` are those at hand, such as an announcement's data."""

    def written(found: re.Match[str]) -> str:
        value = _look_up(found[1], words, state, values)
        if isinstance(value, Written):
            return value
        return HIDDEN if value is _MISSING else words.value(value, found[1].rpartition(".")[2], found[2])

    return capitalised(_PLACEHOLDER.sub(written, one_line(template)))


def _look_up(name: str, words: Wording, state: State, values: Mapping[str, Any]) -> Any:
    seat = values["seat"] if type(values.get("seat")) is int else words.you
    always = {"seat": seat, "active": state.active, "phase": Written((state.phase or "").replace("_", " "))}
    keys = name.split(".")
    # A declared name can have dots of its own, as `firework.R` has, so the longest one is tried first.
    stems = [(".".join(keys[:length]), keys[length:]) for length in range(len(keys), 0, -1)]
    found = [
        *((values.get(stem, _MISSING), rest) for stem, rest in stems),
        *((_on_table(stem, words, state), rest) for stem, rest in stems),
        *((_on_table(f"{stem}.{seat}", words, state), rest) for stem, rest in stems),
        *((always.get(stem, _MISSING), rest) for stem, rest in stems),
    ]
    value, rest = next((each for each in found if each[0] is not _MISSING), (_MISSING, []))
    for key in rest:
        if isinstance(value, list):
            value = {str(at): each for at, each in enumerate(value)}
        value = value.get(key, _MISSING) if isinstance(value, dict) else _MISSING
    return value


def _on_table(name: str, words: Wording, state: State) -> Any:
    if name not in state.stacks:
        return state.vars.get(name, _MISSING)
    stack = state.stacks[name].shown()
    faces = [words.face(card) for card in stack["cards"]] + [HIDDEN] * (stack["count"] - len(stack["cards"]))
    return Written(", ".join(faces) or "none")
