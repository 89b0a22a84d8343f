"""Holding a look to the types of `Look` when the game loads, since not every author runs a type checker."""

import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

from facedown.kit.core.declarations import RulesError

MAX_SENTENCE = 300
_MAX_WORDS = 100
_MAX_LENGTHS = {
    "symbol": 8,
    "corner": 8,
    **dict.fromkeys(("text", "help", "line", "lines", "prompt", "waiting"), MAX_SENTENCE),
}
"""The most characters, by key. Any other text may have `_MAX_WORDS`. A symbol is more than one if it is an emoji."""
COLOURS = "red orange yellow gold green teal blue purple pink brown black silver white"
_WANTED = {
    str: "text",
    int: "a whole number, 0 or more",
    bool: "True or False",
    list: "a list",
    tuple: "a pair",
    dict: "a dict",
    Mapping: "a dict",
    Path: "a Path",
    Callable: "a function",
}
_MOST_LISTED = 20

_hints = cache(get_type_hints)


def check_shape(value: Any, shape: Any, place: str = "look", key: str = "") -> None:
    """`place` is how an author would index the value, such as `look['stacks']`. `key` is its nearest fixed key."""
    choices = get_args(shape) if isinstance(shape, UnionType) else (shape,)
    shape = next((each for each in choices if _fits(value, each)), None)
    if shape is None:
        raise RulesError(f"{place} is {value!r:.60}. Give {' or '.join(map(_wanted, choices))}.")
    if is_typeddict(shape):
        _check_keys(value, shape, place)
    elif get_origin(shape) in (dict, Mapping):
        for name, inner in value.items():
            if not isinstance(name, str):
                raise RulesError(f"{place} has the key {name!r}. Write it as text: {str(name)!r}.")
            check_shape(inner, get_args(shape)[1], f"{place}[{name!r}]", key)
    elif get_origin(shape) in (list, tuple):
        for index, inner in enumerate(value):
            check_shape(inner, get_args(shape)[0], f"{place}[{index}]", key)
    elif shape is str and key != "pictures":
        _check_text(value, place, key)


def instead_of(name: str, known: Collection[str]) -> str:
    """Returns the cure for a name that is not among the known ones."""
    if close := get_close_matches(name, known, n=1):
        return f"Did you mean {close[0]!r}?"
    if not known:
        return "There are none, so leave it out."
    return f"Use one of: {', '.join(list(known)[:_MOST_LISTED])}{', …' if len(known) > _MOST_LISTED else '.'}"


def _fits(value: object, shape: Any) -> bool:
    origin = _outer(shape)
    if origin is Literal:
        return value in get_args(shape)
    if origin is int:
        return type(value) is int and value >= 0
    if origin in (list, tuple):
        return isinstance(value, list | tuple) and (origin is list or len(value) == len(get_args(shape)))
    return isinstance(value, origin)


def _outer(shape: Any) -> Any:
    return dict if is_typeddict(shape) else get_origin(shape) or shape


def _wanted(shape: Any) -> str:
    return f"one of: {', '.join(get_args(shape))}" if _outer(shape) is Literal else _WANTED[_outer(shape)]


def _check_keys(value: Mapping[Any, Any], shape: Any, place: str) -> None:
    hints = _hints(shape)
    for key, inner in value.items():
        if key not in hints:
            raise RulesError(f"{place} has the key {key!r}, which means nothing there. {instead_of(str(key), hints)}")
        check_shape(inner, hints[key], f"{place}[{key!r}]", key)
    if missing := shape.__required_keys__ - value.keys():
        raise RulesError(f"{place} lacks the key {min(missing)!r}. Add it.")


def _check_text(text: str, place: str, key: str) -> None:
    if key == "colour" and not (text in COLOURS.split() or re.fullmatch("#[0-9a-fA-F]{6}", text)):
        raise RulesError(f"{place} is {text!r:.60}. Give #rrggbb, or one of: {COLOURS.replace(' ', ', ')}.")
    if len(text) > (most := _MAX_LENGTHS.get(key, _MAX_WORDS)):
        raise RulesError(f"{place} has {len(text):,} characters, and the limit is {most}. Shorten it.")
