"""The values that a field of an action can hold: those that its type declares, or else a guess from practice."""

from collections.abc import Sequence
from itertools import chain, combinations_with_replacement, islice, product
from typing import Any

from msgspec.json import Encoder

MOST_VALUES = 20_000
"""A field, or a type of action, with more values than this is not numbered value by value."""
_WIDEST_RANGE = 1000

key_of = Encoder(order="sorted").encode
"""Returns a JSON value in a form that can be a key, in which 1 and true differ."""


class FieldValues:
    """Lists values for the fields of one JSON Schema. `has_guessed` says whether a list may have been incomplete."""

    def __init__(self, root: dict[str, Any], faces: Sequence[str]) -> None:
        self.has_guessed = False
        self._root, self._faces = root, faces

    def of_field(self, name: str, seen: Sequence[Any]) -> list[Any]:
        return self._of(self._root["properties"].get(name, {}), seen)

    def of_items(self, name: str, seen: Sequence[Any]) -> list[Any]:
        """Returns the values of the items in a field that is a list."""
        return self._of(self._root["properties"].get(name, {}).get("items", {}), seen)

    def _of(self, schema: dict[str, Any], seen: Sequence[Any]) -> list[Any]:
        found = [value for branch in self._branches(schema) for value in self._of_one_type(branch, seen)]
        known = set(map(key_of, found))
        if others := {key: value for value in seen if (key := key_of(value)) not in known}:
            self.has_guessed = True
        return [*{key_of(value): value for value in found}.values(), *(others[key] for key in sorted(others))]

    def _branches(self, schema: dict[str, Any]) -> list[dict[str, Any]]:
        if "$ref" in schema:
            return self._branches(self._root["$defs"][schema["$ref"].removeprefix("#/$defs/")])
        return (
            [each for branch in schema["anyOf"] for each in self._branches(branch)] if "anyOf" in schema else [schema]
        )

    def _of_one_type(self, schema: dict[str, Any], seen: Sequence[Any]) -> list[Any]:
        if "enum" in schema or "const" in schema:
            return list(schema["enum"]) if "enum" in schema else [schema["const"]]
        match schema.get("type"):
            case "null":
                return [None]
            case "boolean":
                return [False, True]
            case "integer":
                return self._integers(schema, [value for value in seen if type(value) is int])
            case "string":
                strings = {value for value in seen if type(value) is str}
                self.has_guessed |= not (strings and strings.issubset(self._faces))
                return list(self._faces) if not strings or not strings.isdisjoint(self._faces) else []
            case "array":
                return self._lists(schema, [value for value in seen if type(value) is list])
        self.has_guessed = True
        return []

    def _integers(self, schema: dict[str, Any], seen: list[int]) -> list[int]:
        least = schema.get("minimum", schema["exclusiveMinimum"] + 1 if "exclusiveMinimum" in schema else None)
        most = schema.get("maximum", schema["exclusiveMaximum"] - 1 if "exclusiveMaximum" in schema else None)
        if least is None or most is None or most - least > _WIDEST_RANGE:
            self.has_guessed = True
            least, most = min([0, *seen]) if least is None else least, max(seen, default=-1)
        return list(range(least, most + 1)) if most - least <= _WIDEST_RANGE else []

    def _lists(self, schema: dict[str, Any], seen: list[list[Any]]) -> list[list[Any]]:
        if "prefixItems" in schema:
            rows = product(
                *(self._of(part, [each[at] for each in seen]) for at, part in enumerate(schema["prefixItems"]))
            )
            return _unless_too_many(rows)
        self.has_guessed = True
        items = self._of(schema.get("items", {}), [item for each in seen for item in each]) if any(seen) else []
        order = {key_of(item): at for at, item in enumerate(items)}
        # A game that always lists the items in one order has no use for the other orders.
        is_sorted = all(each == sorted(each, key=lambda item: order[key_of(item)]) for each in seen)
        lengths = range(min(map(len, seen), default=0), max(map(len, seen), default=0) + 1)
        by_length = (
            combinations_with_replacement(items, n) if is_sorted else product(items, repeat=n) for n in lengths
        )
        return _unless_too_many(chain.from_iterable(by_length))


def _unless_too_many(rows: Any) -> list[list[Any]]:
    listed = [list(row) for row in islice(rows, MOST_VALUES + 1)]
    return listed if len(listed) <= MOST_VALUES else []
