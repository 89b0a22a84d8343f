"""Turning a JSON value into numbers, by the shape that such values had in practice."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

MOST_STRINGS = 32
MOST_PARTS = 64
LAST_ITEMS = 4
"""How many items are kept from the end of a list that grows, unless they are strings, which are all counted."""
_NUMBERS = frozenset({int, float, bool})
_FEWEST_SQUARES, _MOST_SYMBOLS = 5, 8

Entries = dict[int, float]
"""An observation, without most of its zeros."""
Write = Callable[[Any, Entries], None]


class Columns:
    """The entries of an observation, each with its name."""

    def __init__(self, faces: Sequence[str]) -> None:
        self.names: list[str] = []
        self._faces = faces

    def add(self, name: str) -> int:
        self.names.append(name)
        return len(self.names) - 1

    def for_values(self, name: str, seen: Sequence[Any]) -> Write:
        """Adds entries for values like those `seen`. A part of a value that is like none of them is left out."""
        writers: dict[type, Write] = {}
        kinds = set(map(type, seen))
        is_set = self.add(f"{name} is set") if type(None) in kinds and len(kinds) > 1 else None
        number = self.add(name) if kinds & _NUMBERS or kinds <= {type(None)} else None
        makers: dict[type, Any] = {
            str: self._for_strings,
            list: self._for_lists,
            dict: self._for_dicts,
        }
        for kind, make in makers.items():
            if kind in kinds:
                writers[kind] = make(name, [value for value in seen if type(value) is kind])

        def write(value: Any, entries: Entries) -> None:
            if is_set is not None and value is not None:
                entries[is_set] = 1
            if type(value) in _NUMBERS:
                if value and number is not None:
                    entries[number] = value
            elif writer := writers.get(type(value)):
                writer(value, entries)

        return write

    def _for_strings(self, name: str, seen: Iterable[str]) -> Write:
        strings = set(seen)
        symbols, (length, *other_lengths) = set("".join(strings)), set(map(len, strings))
        if not other_lengths and length >= _FEWEST_SQUARES and len(symbols) <= _MOST_SYMBOLS and len(strings) > 2:
            # Strings of one length and a few symbols are the rows of a board.
            squares = {(x, each): self.add(f"{name}[{x}]={each}") for x in range(length) for each in sorted(symbols)}
            return lambda row, entries: entries.update((squares[key], 1) for key in enumerate(row) if key in squares)
        count = self._counter(name, strings)
        return lambda value, entries: count([value], entries)

    def _counter(self, name: str, strings: set[str]) -> Write:
        others = sorted(strings.difference(self._faces))
        known = [*(self._faces if len(others) < len(strings) else ()), *others * (len(others) <= MOST_STRINGS)]
        columns = {each: self.add(f"{name}={each}") for each in known}

        def write(values: Iterable[Any], entries: Entries) -> None:
            for value in values:
                if type(value) is str and (at := columns.get(value)) is not None:
                    entries[at] = entries.get(at, 0) + 1

        return write

    def _for_lists(self, name: str, seen: list[list[Any]]) -> Write:
        items, longest = [item for each in seen for item in each], max(map(len, seen))
        if 0 < longest <= MOST_PARTS and all(len(each) == longest for each in seen):
            items = distinct(items)
            return _by_position([self.for_values(f"{name}[{at}]", items) for at in range(longest)])
        length = self.add(f"{name} length")
        if all(type(item) is str for item in items):
            rest = self._counter(name, set(items))
        else:
            items = distinct(items)
            rest = _by_position([self.for_values(f"{name}[-{n + 1}]", items) for n in range(min(longest, LAST_ITEMS))])

        def write(value: list[Any], entries: Entries) -> None:
            entries[length] = len(value)
            rest(value[::-1], entries)

        return write

    def _for_dicts(self, name: str, seen: list[dict[str, Any]]) -> Write:
        keys = sorted({key for each in seen for key in each})[:MOST_PARTS]
        writers = {key: self.for_values(f"{name}.{key}", distinct(each.get(key) for each in seen)) for key in keys}

        def write(value: dict[str, Any], entries: Entries) -> None:
            for key, part in value.items():
                if key in writers:
                    writers[key](part, entries)

        return write


def _by_position(writers: list[Write]) -> Write:
    def write(value: list[Any], entries: Entries) -> None:
        for writer, item in zip(writers, value, strict=False):
            writer(item, entries)

    return write


def distinct(values: Iterable[Any]) -> list[Any]:
    return list({repr(value): value for value in values}.values())
